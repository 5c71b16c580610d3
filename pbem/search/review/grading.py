"""One move or answer beside the best that the master finds."""

from dataclasses import replace

from pbem.engine import turn
from pbem.engine.board import Place
from pbem.engine.events import Answered
from pbem.engine.moves import Move, Touch
from pbem.engine.position import Position
from pbem.search import suggestions
from pbem.search.chances import touching_rolls
from pbem.search.ideas import Suggestion
from pbem.search.judge import clearings
from pbem.search.judge.judging import Chances, Judge
from pbem.search.line import Line
from pbem.search.purposes import Purposes
from pbem.search.review.findings import Choice, Chooser, Contrast, Grade

# The judge errs by a point or two.
_ALIKE_AT_EVENS, _ALWAYS_ALIKE, _CLEAR = 0.025, 0.01, 0.04
# Of 162. A smaller difference explains little.
_TELLING_ROLLS = 14


def grade(played: float, best: float, *, missed_win: bool = False) -> Grade:
    """No suggestion is a mistake unless it came with a warning."""
    if missed_win or (best - played > _CLEAR and suggestions.is_costly(played, best)):
        return Grade.MISTAKE
    return Grade.WEAK if best - played > alike(best) else Grade.SOUND


def alike(chance: float) -> float:
    """Far behind or ahead a move changes less, and any move would look sound by a fixed measure."""
    return max(_ALIKE_AT_EVENS * 4 * chance * (1 - chance), _ALWAYS_ALIKE)


def chances_after(position: Position, move: Move, judge: Judge) -> Chances:
    return judge.before_roll(turn.play(position, move).position, position.active + 1)


def of_move(position: Position, move: Move, best: Line, chooser: Chooser, judge: Judge) -> Choice:
    seat = position.active
    left, better = (turn.play(position, each).position for each in (move, best.move))
    played, most = (round(judge.before_roll(each, seat + 1)[seat], 4) for each in (left, better))
    found = grade(played, most, missed_win=better.mover.has_won and not left.mover.has_won)
    choice = Choice(seat, chooser, found, played, max(played, most))
    if found is Grade.SOUND:
        return choice
    if chooser is Chooser.PLAYER and _is_first_suggestion(position, left):
        choice = replace(choice, chooser=Chooser.SUGGESTION)
    purposes = Purposes(position)
    purpose = purposes.of(best)
    return replace(
        choice,
        move=Suggestion(best.move, *purpose, most),
        same_idea=purpose == purposes.of(_line(position, move)) and left.mover.needs == best.needs,
        contrast=_contrast(left, better),
    )


def of_answer(
    position: Position, place: Place, given: Answered, chooser: Chooser, judge: Judge
) -> Choice:
    weighed = clearings.answers(position, given.seat, place, judge)
    played = next(each.chance for each in weighed if each.answer.fields == given.fields)
    best = weighed[0]
    found = grade(played, best.chance)
    better = None if found is Grade.SOUND else best.answer
    chances = round(played, 4), round(best.chance, 4)
    return Choice(given.seat, chooser, found, *chances, place=place, answer=better)


def _line(position: Position, move: Move) -> Line:
    """A move does not say which die a walk took, and its purpose does not depend on that."""
    line = Line.begin(position)
    for step in move.steps:
        if isinstance(step, Touch):
            line = line._replace(dice=(step.place,)).touching(step.place)
        else:
            line = line._replace(dice=(0,)).then((0, step.origin, step.landing, step.beam))
    return line


def _is_first_suggestion(position: Position, left: Position) -> bool:
    first = suggestions.suggest(position)[:1]
    return any(turn.play(position, each.move).position == left for each in first)


def _contrast(played: Position, better: Position) -> Contrast | None:
    """The exact touch chance that speaks most for the better move."""
    if better.mover.needs != played.mover.needs:
        return None  # The card says enough.
    found = []
    for seat in played.seats:
        needs = played.players[seat].needs
        for place in filter(None, map(played.place_of, needs)):
            if seat == played.active and place not in better.stones:
                continue
            rolls = [len(touching_rolls(each, seat, place)) for each in (played, better)]
            gain = rolls[1] - rolls[0] if seat == played.active else rolls[0] - rolls[1]
            if gain >= _TELLING_ROLLS:
                found.append((gain / len(needs), Contrast(seat, place, *rolls)))
    return max(found, key=lambda each: each[0])[1] if found else None
