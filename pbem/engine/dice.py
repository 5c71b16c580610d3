"""The three Miwin dice, and the checkable way in which a game rolls them."""

import hashlib
import hmac
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from pbem.engine.board import Place
from pbem.engine.stones import STONES, Stone

Roll = tuple[int, int, int]
Dice = Callable[[int], Roll]
"""Gives a game's roll by its number, counted from 1."""

FACES: dict[Stone, tuple[int, ...]] = {
    Stone.BUK: (1, 2, 5, 6, 7, 9),
    Stone.ROL: (1, 3, 4, 5, 8, 9),
    Stone.SAM: (2, 3, 4, 6, 7, 8),
}
ROLLS: tuple[Roll, ...] = tuple((blue, red, black) for blue, red, black in product(*FACES.values()))


@dataclass(frozen=True, slots=True)
class Double:
    """What a double does: `stone` goes to `place`, and the ways of `clearing` may be cleared."""

    stone: Stone
    place: Place
    clearing: Place


def as_double(roll: Roll) -> Double | None:
    if len(set(roll)) == len(roll):
        return None
    odd = next(index for index, number in enumerate(roll) if roll.count(number) == 1)
    return Double(STONES[odd], place=roll[odd - 1], clearing=roll[odd])


def commitment(seed: str) -> str:
    """What is published at the start, so that the seed cannot be swapped later."""
    return hashlib.sha256(seed.encode()).hexdigest()


def seeded(seed: str) -> Dice:
    """The dice of a game, exactly as docs/dice.md defines them."""

    def roll(number: int) -> Roll:
        digest = str(number).encode()
        while True:
            digest = hmac.digest(seed.encode(), digest, "sha256")
            # Skipping large bytes keeps the draw unbiased, which a remainder would not.
            for byte in digest:
                if byte < len(ROLLS):
                    return ROLLS[byte]

    return roll
