"""Timing and reporting. Times are CPU times, so other work on the machine counts for little."""

import time
from collections.abc import Callable, Sequence
from statistics import median, quantiles
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def timed(
    work: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> tuple[_Result, float]:
    began = time.process_time()
    result = work(*args, **kwargs)
    return result, time.process_time() - began


def spread(seconds: Sequence[float]) -> str:
    middle, high, longest = median(seconds), quantiles(seconds, n=20)[-1], max(seconds)
    return f"median {middle * 1e3:.2f} ms, p95 {high * 1e3:.2f} ms, longest {longest * 1e3:.2f} ms"


def verdict(target: str, met: bool) -> str:
    return f"(target: {target}, {'met' if met else 'MISSED'})"
