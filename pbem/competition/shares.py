"""Cuts a sequence into nearly equal parts."""

from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def even_sizes(total: int, parts: int) -> list[int]:
    """The larger ones come first."""
    return [total // parts + (part < total % parts) for part in range(parts)]


def cut_evenly(items: Sequence[Item], parts: int) -> list[list[Item]]:
    rest = iter(items)
    return [list(islice(rest, size)) for size in even_sizes(len(items), parts)]
