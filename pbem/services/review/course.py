"""Goes through a finished game's turns with the judge. It reads and stores nothing."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from pbem.engine import events
from pbem.engine.dice import as_double
from pbem.engine.moves import Move
from pbem.engine.position import Position, Seat
from pbem.search.judge import master
from pbem.search.judge.judging import Chances, Judge
from pbem.search.review import grading
from pbem.search.review.findings import Choice, Chooser, Findings, JudgedTurn
from pbem.services.replay import timeline
from pbem.services.replay.timeline import Turn

MOST_TURNS = 250

Choosers = Mapping[tuple[int, Seat], Chooser]
"""By the entry of a move or a clearing, and the seat. Any other choice was its player's."""


def review(turns: Sequence[Turn], choosers: Choosers, judge: Judge) -> Findings:
    """The first of `turns` gives only the position to begin with."""
    seats = len(turns[-1].after.players)
    end = turns[-1].log[-1]
    return Findings(
        tuple(
            _judged(earlier.after, turn, choosers, judge, seats)
            for earlier, turn in pairwise(turns[-MOST_TURNS - 1 :])
        ),
        called_for=end.winner if isinstance(end, events.Ended) and end.chances else None,
    )


def _judged(
    position: Position, turn: Turn, choosers: Choosers, judge: Judge, seats: int
) -> JudgedTurn:
    def whole(chances: Sequence[float]) -> Chances:
        return (*(round(each, 4) for each in chances), *[0.0] * (seats - len(chances)))

    roller, luck, doubles = turn.seat, [0.0] * seats, [0.0] * seats
    before = rolled = judge.before_roll(position, roller)
    choices: list[Choice] = []
    searched, best, end = None, None, None
    for entry, event in zip(turn.entries, turn.log, strict=True):
        earlier, position = position, timeline.position_after(event, position)
        match event:
            case events.Rolled() | events.StoneMoved():
                if isinstance(event, events.StoneMoved):
                    rolled = judge.before_roll(position, roller)
                elif as_double(event.roll):
                    continue
                else:
                    searched, best = position, master.best(position, judge).line
                    rolled = _best_of(position, best.move, turn, judge)
                for seat, chance in enumerate(judge.before_roll(earlier, roller)):
                    luck[seat] += rolled[seat] - chance
                if isinstance(event, events.StoneMoved):
                    doubles = luck.copy()
            case events.Cleared():
                for given in event.answers:
                    chooser = choosers.get((entry, given.seat), Chooser.PLAYER)
                    choices.append(grading.of_answer(earlier, event.place, given, chooser, judge))
            case events.Moved():
                if best is None or searched != earlier:  # Somebody came or left since the roll.
                    best = master.best(earlier, judge).line
                chooser = choosers.get((entry, roller), Chooser.PLAYER)
                choices.append(grading.of_move(earlier, event.move, best, chooser, judge))
            case events.Ended():
                end = event

    if end and end.chances:  # The verdict stands, whatever today's judge would say.
        after: Chances = tuple(percent / 100 for percent in end.chances)
    elif end and end.winner is not None:
        after = tuple(float(seat == end.winner) for seat in range(seats))
    elif searched == position and not turn.moved:
        after = rolled
    else:
        after = judge.before_roll(position, roller + bool(turn.moved))
    return JudgedTurn(
        number=turn.number,
        seat=roller,
        before=whole(before),
        rolled=whole(rolled),
        after=whole(after),
        luck=whole(luck),
        doubles=whole(doubles),
        choices=tuple(choices),
    )


def _best_of(position: Position, found: Move, turn: Turn, judge: Judge) -> Chances:
    """The player may have seen more than the search."""
    played = [turn.moved.move] if turn.moved and turn.before == position else []
    weighed = (grading.chances_after(position, move, judge) for move in (found, *played))
    return max(weighed, key=lambda chances: chances[position.active])
