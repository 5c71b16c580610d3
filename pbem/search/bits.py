"""The board as sets of fields held in integers, with every walk worked out beforehand."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from pbem.engine import board
from pbem.engine.board import PLACES, START, Field
from pbem.engine.position import PIECES

Bits = int
DIE_NUMBERS = range(1, 10)

_FIELDS = sorted(board.FIELDS)
# The start has no bit, so a piece that comes from it or goes to it needs no case of its own.
BIT: dict[Field, Bits] = {START: 0} | {field: 1 << index for index, field in enumerate(_FIELDS)}


def bits_of(fields: Iterable[Field]) -> Bits:
    return sum(BIT[field] for field in set(fields))


@lru_cache(maxsize=4096)
def fields_of(bits: Bits) -> tuple[Field, ...]:
    fields = []
    while bits:
        lowest = bits & -bits
        fields.append(_FIELDS[lowest.bit_length() - 1])
        bits ^= lowest
    return tuple(fields)


EVERYWHERE = bits_of(_FIELDS)
POT = {place: BIT[board.pot(place)] for place in PLACES}
GATE = {place: BIT[board.gate(place)] for place in PLACES}
SMALL_CIRCLE = {place: bits_of(board.SMALL_CIRCLES[place]) for place in PLACES}
WAYS = {place: bits_of(board.WAYS[place]) for place in PLACES}
NEIGHBOURS = {field: bits_of(board.neighbours(field)) for field in _FIELDS}
BESIDE_POT = {place: NEIGHBOURS[board.pot(place)] for place in PLACES}
CIRCLES = {
    field: bits_of(other for circle in board.circles_through(field) for other in circle)
    for field in _FIELDS
}

# By die and origin: each landing with the fields passed on the way, and all landings together.
_PATHS = {
    die: {
        origin: tuple((path[-1], bits_of(path[:-1])) for path in board.paths(origin, die))
        for origin in BIT
    }
    for die in DIE_NUMBERS
}
_LANDINGS = {
    die: {origin: bits_of(landing for landing, _ in paths) for origin, paths in by_origin.items()}
    for die, by_origin in _PATHS.items()
}


@lru_cache(maxsize=4096)
def around(pieces: Bits) -> Bits:
    """The neighbours of all these pieces."""
    neighbours = 0
    for field in fields_of(pieces):
        neighbours |= NEIGHBOURS[field]
    return neighbours


def has_reserve(pieces: Bits) -> bool:
    """Whether a player with these pieces on the board has another in the start."""
    return pieces.bit_count() < PIECES


def origins(pieces: Bits) -> tuple[Field, ...]:
    return (START, *fields_of(pieces)) if has_reserve(pieces) else fields_of(pieces)


def walks(own: Bits, rivals: Bits, die: int, wanted: Bits) -> Iterator[tuple[Field, Field]]:
    """Origin and landing of each unblocked way onto a `wanted` field."""
    paths, landings = _PATHS[die], _LANDINGS[die]
    for origin in origins(own):
        if landings[origin] & wanted:
            for landing, passed in paths[origin]:
                if BIT[landing] & wanted and not passed & rivals:
                    yield origin, landing
