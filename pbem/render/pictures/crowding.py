"""Pieces are drawn larger than their fields, so neighbours step aside to stay in sight."""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import dist

from pbem.engine import board
from pbem.engine.board import Field
from pbem.engine.position import Position
from pbem.render.pictures.geometry import CENTRES, PIECE_RADIUS, Point, large_centre

_ROUNDS = 12
_LEEWAY = 0.96
"""How far a piece may go, as a share of its radius: it always covers the middle of its field."""


@lru_cache(maxsize=16)
def stands(position: Position, radius: float) -> Mapping[Field, Point]:
    """Where each piece is drawn. Points are complex numbers here.

    A pot keeps its place and has room around it, also a free one: half hidden, it would pass for
    the collar of its neighbour.
    """
    occupied = position.occupants()
    homes = {field: complex(*CENTRES[field]) for field in (*occupied, *board.POTS)}
    leeway = _LEEWAY * radius
    pairs = [
        (a, b, radius * (2.4 if a in board.POTS or b in board.POTS else 2.1))
        for a in homes
        for b in _around(a)
        if b in homes
    ]
    cramped = {f for a, b, room in pairs if abs(homes[a] - homes[b]) < 0.8 * room for f in (a, b)}
    at = {f: home + _aside(f) * leeway * (f in cramped) for f, home in homes.items()}
    for _ in range(_ROUNDS):
        for a, b, room in pairs:
            gap = at[b] - at[a]
            if 0 < abs(gap) < room:
                push = gap * (room / abs(gap) - 1) / 2
                for field, shift in (a, at[a] - push - homes[a]), (b, at[b] + push - homes[b]):
                    if field not in board.POTS:
                        at[field] = homes[field] + shift * leeway / max(abs(shift), leeway)
    return {field: (at[field].real, at[field].imag) for field in occupied}


@cache
def _around(field: Field) -> tuple[Field, ...]:
    """The fields with higher numbers whose pieces can get in the way."""
    later = (other for other in sorted(board.FIELDS) if other > field)
    return tuple(f for f in later if dist(CENTRES[f], CENTRES[field]) < 3.4 * PIECE_RADIUS)


def _aside(field: Field) -> complex:
    """On a large circle a row becomes a zigzag; pushed along, it would cover free fields."""
    if field in board.ON_SMALL_CIRCLE or len(board.circles_through(field)) > 1:
        return 0
    outwards = complex(*CENTRES[field]) - complex(*large_centre(board.place_of(field)))
    return outwards / abs(outwards) * (-0.6 if field % 2 else 0.6)
