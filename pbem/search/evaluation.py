"""What a position is worth to one player, counted in cards."""

from dataclasses import dataclass
from math import sqrt

from pbem.engine.board import PLACES, Place
from pbem.engine.position import PIECES, Position, Seat, StonePlaces
from pbem.engine.stones import STONE_OF_PLACE, Stone
from pbem.search.bits import SMALL_CIRCLE
from pbem.search.line import Line
from pbem.search.readiness import readiness

WON = 1000.0
# Each number is on a third of the rolls that are no double.
_NUMBER_SHOWS = 1 / 3


@dataclass(frozen=True, slots=True)
class Weights:
    """The first card counts 1. `python -m bench.tune` looks for better values."""

    second_card: float = 1.37
    third_card: float = 7.0
    rivalry: float = 1.2
    """What a card for a rival costs, against what one's own is worth."""
    appearance: float = 0.07
    """A place where a stone may appear, against one where it lies."""
    later: float = 0.37
    """The chance that a stone which nobody touches in the next round is touched after it."""
    exposure: float = 0.41
    """How much of one's chance is lost to a rival who moves first and can reach the pot too."""
    outsider: float = 0.33
    """The claim to a later touch of a player who has no piece near."""
    foothold: float = 0.25
    """What a piece on the small circle adds to that claim."""
    reserve: float = 0.017
    """A piece in the start, from where every place is equally near."""


class Judge:
    """Values the lines of `seat` from one position, after which `first` is the next to move."""

    def __init__(self, position: Position, seat: Seat, first: Seat, weights: Weights) -> None:
        seats = position.seats
        self._order = seats[seats.index(first) :] + seats[: seats.index(first)]
        self._seat = seat
        self._needs = [player.needs for player in position.players]
        self._weights = weights
        # By the number of cards that a player lacks: the next one, and all that they hold.
        self._next_card = (0.0, weights.third_card, weights.second_card, 1.0)
        self._cards = (WON, 1 + weights.second_card, 1.0, 0.0)
        self._stakes: dict[tuple[StonePlaces, tuple[Stone, ...]], dict[Place, list[float]]] = {}
        self._contests: dict[tuple[tuple[float, int], ...], list[float]] = {}

    def value(self, line: Line) -> float:
        if not line.needs:
            return WON
        everyone = line.own | line.rivals
        sides = [line.own if seat == self._seat else line.sides[seat] for seat in self._order]
        ready = [readiness(side, everyone ^ side) for side in sides]
        value = self._cards[len(line.needs)]
        value += self._weights.reserve * sqrt(PIECES - line.own.bit_count())
        for place, stakes in self.stakes(line).items():
            circle = SMALL_CIRCLE[place]
            standing = tuple(
                [
                    (by_place[place - 1], (side & circle).bit_count())
                    for by_place, side in zip(ready, sides, strict=False)
                ]
            )
            shares = self._contests.get(standing) or self._contest(standing)
            for share, stake in zip(shares, stakes, strict=False):
                value += share * stake
        return value

    def stakes(self, line: Line) -> dict[Place, list[float]]:
        """By place, in order of play: what it is worth to us if that player prevails there."""
        key = line.stones, line.needs
        if key not in self._stakes:
            every = {p: [self._stake(line, p, seat) for seat in self._order] for p in PLACES}
            self._stakes[key] = {place: stakes for place, stakes in every.items() if any(stakes)}
        return self._stakes[key]

    def _stake(self, line: Line, place: Place, seat: Seat) -> float:
        needs = line.needs if seat == self._seat else self._needs[seat]
        lies, may_appear = line.stone_on(place) in needs, STONE_OF_PLACE[place] in needs
        stake = self._next_card[len(needs)] * (lies + self._weights.appearance * may_appear)
        if seat == self._seat:
            return stake
        return -stake * self._weights.rivalry / (len(self._order) - 1)

    def _contest(self, standing: tuple[tuple[float, int], ...]) -> list[float]:
        """Each player's chance to be the first to touch, from readiness and pieces at the pot."""
        weights = self._weights
        shares, claims = [], []
        untouched = undisturbed = 1.0
        for ready, pieces in standing:
            chance = ready * _NUMBER_SHOWS * undisturbed
            shares.append(untouched * chance)
            claims.append(weights.outsider + ready * undisturbed + weights.foothold * sqrt(pieces))
            untouched *= 1 - chance
            undisturbed *= 1 - weights.exposure * sqrt(ready)
        later = untouched * weights.later / sum(claims)
        shares = [share + later * claim for share, claim in zip(shares, claims, strict=True)]
        self._contests[standing] = shares
        return shares
