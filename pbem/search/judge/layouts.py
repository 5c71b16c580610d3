"""Positions as the judge reads them: before a roll, in order of play, and many in one array."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pbem.engine.board import FIELDS
from pbem.engine.position import Position, Seat, StonePlaces
from pbem.engine.stones import STONES, Stone
from pbem.search.bits import Bits, bits_of
from pbem.search.line import Line

Layout = bytes
"""Each player's pieces as bits, then whether each player needs each stone, then the stones."""

_PIECE_BYTES = (len(FIELDS) + 7) // 8


def order_of_play(position: Position, roller: Seat) -> tuple[Seat, ...]:
    """From `roller` on, or from the next seat if they are out."""
    return tuple(sorted(position.seats, key=lambda seat: seat < roller))


def layout(position: Position, order: Sequence[Seat]) -> Layout:
    players = [position.players[seat] for seat in order]
    pieces = _pieces(tuple(bits_of(player.fields) for player in players))
    return pieces + _rest(tuple(player.needs for player in players), position.stones)


def layouts_after(position: Position, lines: Sequence[Line]) -> list[Layout]:
    """What each line of the active player leaves, with them last in the order of play."""
    *rivals, _ = order_of_play(position, position.active + 1)
    needs = tuple(position.players[seat].needs for seat in rivals)
    # Most lines leave the rivals alone.
    theirs = {
        sides: _pieces(tuple(sides[seat] for seat in rivals))
        for sides in {line.sides for line in lines}
    }
    return [
        theirs[line.sides]
        + line.own.to_bytes(_PIECE_BYTES, "little")
        + _rest((*needs, line.needs), line.stones)
        for line in lines
    ]


def _pieces(sides: tuple[Bits, ...]) -> bytes:
    return b"".join(side.to_bytes(_PIECE_BYTES, "little") for side in sides)


@lru_cache(maxsize=256)
def _rest(needs: tuple[tuple[Stone, ...], ...], stones: StonePlaces) -> bytes:
    wanted = [stone in each for each in needs for stone in STONES]
    return bytes([*wanted, *(place or 0 for place in stones)])


class Batch(NamedTuple):
    """Layouts of one table size. The layout is the last axis of every array, which is fastest."""

    pieces: NDArray[np.uint8]
    """Player, field."""
    needs: NDArray[np.uint8]
    """Player, stone."""
    stones: NDArray[np.uint8]
    """The place of each, and 0 for the start."""

    @classmethod
    def of(cls, layouts: Sequence[Layout]) -> "Batch":
        count, stones = len(layouts), len(STONES)
        columns = np.frombuffer(b"".join(layouts), np.uint8).reshape(count, -1)
        players = (columns.shape[1] - stones) // (_PIECE_BYTES + stones)
        split = players * _PIECE_BYTES
        pieces = np.unpackbits(columns[:, :split], axis=1, bitorder="little")
        rest = np.ascontiguousarray(columns[:, split:].T)
        return cls(
            np.ascontiguousarray(pieces.T).reshape(players, -1, count),
            rest[:-stones].reshape(players, stones, count),
            rest[-stones:],
        )
