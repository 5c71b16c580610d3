"""Who sits where, for pictures and sentences alike."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Sitter:
    """Who has a seat. `colour` indexes `palette.PLAYERS`; one who left may share it."""

    name: str
    colour: int


Table = tuple[Sitter, ...]
