"""Reads the ids that the operator types."""

import re

_LARGEST = 2**31 - 1


def number(text: str) -> int | None:
    """None unless an integer column could hold it."""
    return int(text) if re.fullmatch("[0-9]{1,10}", text) and int(text) <= _LARGEST else None
