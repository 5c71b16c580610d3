"""Reads the ids that the operator types."""

import re

from pbem.store.columns import ID_PATTERN


def number(text: str) -> int | None:
    """None unless an integer column could hold it."""
    return int(text) if re.fullmatch(ID_PATTERN, text) else None
