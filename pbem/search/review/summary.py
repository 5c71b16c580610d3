"""What a review adds up to: each seat's figures, the turning points, and how the game went."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter
from statistics import fmean

from pbem.engine.position import Seat
from pbem.search.review.findings import Choice, Chooser, Findings, Grade, JudgedTurn

MOST_TURNING_POINTS = 8
_BIG_ROLL, NOTABLE_ROLL = 0.15, 0.05
# There is something to learn from a mistake, so it goes before a roll of up to this many its size.
_TEACHES = 3


@dataclass(frozen=True, slots=True)
class Tally:
    """Of one seat. What a computer, an order or the clock did for its player is left out."""

    moves: int
    sound: int
    luck: float
    """What everybody's rolls added to its chance."""
    mistakes: int
    puzzles: tuple[int, ...]
    """The turns in which its move was a mistake."""
    given_away: float
    """By its choices that were not sound."""

    @property
    def accuracy(self) -> float | None:
        return self.sound / self.moves if self.moves else None


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """A mistake of `seat`, or without one, the rolls of `seat`."""

    turn: JudgedTurn
    seat: Seat
    size: float
    mistake: Choice | None = None

    def chances(self, seat: Seat) -> tuple[float, float]:
        """Of any seat, before and after."""
        turn = self.turn
        if self.mistake is None:
            return turn.before[seat], turn.rolled[seat]
        if seat == self.seat:
            return self.mistake.best, self.mistake.played
        return turn.rolled[seat], turn.after[seat]


def tally(findings: Findings, seat: Seat) -> Tally:
    own = [
        (turn.number, choice)
        for turn in findings.turns
        for choice in turn.choices
        if choice.seat == seat and choice.is_own
    ]
    moves = [(number, choice) for number, choice in own if choice.place is None]
    return Tally(
        moves=len(moves),
        sound=sum(not _is_blamed(choice) for _, choice in moves),
        luck=round(sum(turn.luck[seat] for turn in findings.turns), 4),
        mistakes=sum(choice.is_mistake for _, choice in own),
        puzzles=tuple(number for number, choice in moves if choice.is_mistake),
        given_away=sum(choice.loss for _, choice in own if _is_blamed(choice)),
    )


def turning_points(findings: Findings) -> list[TurningPoint]:
    """The weightiest, one for a turn at most, in the order of play."""
    found = []
    for turn in findings.turns:
        points = list(_mistakes(turn))
        if (swing := max(map(abs, turn.luck))) >= _BIG_ROLL:
            points.append(TurningPoint(turn, turn.seat, swing))
        found += [max(points, key=_weight)] if points else []
    weightiest = sorted(found, key=_weight, reverse=True)[:MOST_TURNING_POINTS]
    return sorted(weightiest, key=attrgetter("turn.number"))


def turning_point_of(findings: Findings, seat: Seat) -> TurningPoint | None:
    """What did most for the winner, or most against anybody else."""
    won = findings.turns[-1].after[seat] == 1 or seat == findings.called_for
    points = []
    for turn in findings.turns:
        # A roll that its player threw away decided nothing.
        wasted = turn.move is not None and turn.move.grade is Grade.MISTAKE
        size = turn.luck[seat] if won else -turn.luck[seat]
        if size >= NOTABLE_ROLL and not wasted:
            points.append(TurningPoint(turn, turn.seat, size))
        for point in _mistakes(turn):
            gain = turn.after[seat] - turn.rolled[seat]
            if point.seat == seat and not won:
                points.append(point)
            elif won and point.mistake is turn.move and gain >= NOTABLE_ROLL:
                points.append(TurningPoint(turn, point.seat, gain, point.mistake))

    def turned(point: TurningPoint) -> float:
        """The last blow to somebody who is far behind has turned little."""
        lead = sum(point.chances(seat))
        if won:
            return point.size * (2 - lead)
        return _weight(point) * (1 if point.mistake else lead)

    return max(points, key=turned, default=None)


def gap(findings: Findings, winner: Seat) -> float:
    """Between the winner and their best rival, on average over the second half of the game."""
    leads = _leads(findings, winner)
    return fmean(map(abs, leads[len(leads) // 2 :]))


def comeback(findings: Findings, winner: Seat) -> float:
    """How far the winner was behind the leader, at worst."""
    return max(0.0, -min(_leads(findings, winner)))


def _leads(findings: Findings, seat: Seat) -> list[float]:
    present = (turn.before for turn in findings.turns if turn.before[seat] or turn.after[seat])
    return [each[seat] - max(each[:seat] + each[seat + 1 :]) for each in present]


def _mistakes(turn: JudgedTurn) -> Iterator[TurningPoint]:
    return (TurningPoint(turn, c.seat, c.loss, c) for c in turn.choices if c.is_mistake)


def _weight(point: TurningPoint) -> float:
    if point.mistake is None:
        return point.size
    missed_win = point.mistake.best == 1
    return _TEACHES * (point.size + missed_win)


def _is_blamed(choice: Choice) -> bool:
    return choice.chooser is Chooser.PLAYER and choice.grade is not Grade.SOUND
