"""Compares the rolls that fell with the exact odds of the dice."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from pbem.engine.dice import FACES, ROLLS, Roll, as_double
from pbem.engine.stones import Stone

# With fewer, a face is expected under five times, and the chi-squared test does not hold.
ENOUGH_ROLLS = 30


@dataclass(frozen=True, slots=True)
class Frequency:
    """Something of this `chance` was `seen` so often in so many `rolls`."""

    seen: int
    rolls: int
    chance: Fraction

    @property
    def expected(self) -> float:
        return float(self.rolls * self.chance)

    @property
    def usual(self) -> tuple[int, int]:
        """Two standard deviations either way: fair dice stay within about 19 times in 20."""
        spread = 2 * math.sqrt(self.expected * (1 - self.chance))
        low, high = round(self.expected - spread), round(self.expected + spread)
        return max(low, 0), min(high, self.rolls)


@dataclass(frozen=True, slots=True)
class Comparison:
    rolls: int
    faces: dict[Stone, dict[int, Frequency]]
    doubles: Frequency

    @property
    def as_uneven(self) -> float | None:
        """The chance that fair dice show their faces at least this unevenly."""
        if self.rolls < ENOUGH_ROLLS:
            return None
        faces = [each for die in self.faces.values() for each in die.values()]
        distance = sum((each.seen - each.expected) ** 2 / each.expected for each in faces)
        return chi_squared_tail(distance, len(faces) - len(self.faces))


def compare(fallen: Counter[Roll]) -> Comparison:
    def frequency(counts: Callable[[Roll], object]) -> Frequency:
        ways = list(filter(counts, ROLLS))
        seen = sum(fallen[roll] for roll in ways)
        return Frequency(seen, fallen.total(), Fraction(len(ways), len(ROLLS)))

    def showing(die: int, face: int) -> Frequency:
        return frequency(lambda roll: roll[die] == face)

    faces = {
        stone: {face: showing(die, face) for face in FACES[stone]}
        for die, stone in enumerate(FACES)
    }
    return Comparison(fallen.total(), faces, frequency(as_double))


def chi_squared_tail(value: float, freedom: int) -> float:
    """For an odd number of degrees of freedom, where it has a closed form."""
    half = value / 2
    series = sum(half ** (k + 0.5) / math.gamma(k + 1.5) for k in range(freedom // 2))
    return float(math.erfc(math.sqrt(half)) + math.exp(-half) * series)
