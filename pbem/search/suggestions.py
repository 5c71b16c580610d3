"""The few moves that a mail offers: the best that was found, and then the best of other ideas."""

from collections.abc import Iterator

from pbem.engine.board import Place
from pbem.engine.position import Position
from pbem.search.ideas import Idea, Suggestion
from pbem.search.judge import moves
from pbem.search.judge.judging import installed
from pbem.search.judge.moves import Weighed
from pbem.search.line import Line
from pbem.search.lookahead import Effort
from pbem.search.plans import planned
from pbem.search.purposes import Purpose, Purposes
from pbem.search.touch import needed_places

__all__ = ["MAX_SUGGESTIONS", "Idea", "Suggestion", "suggest"]

MAX_SUGGESTIONS = 5

_EFFORT = Effort(lines=1, steps=14, routes=3)
# Most of the best lines are one idea with small differences, and each takes time to explain.
_EXPLAINED = 20
_MUCH, _MUCH_OF_LITTLE, _LITTLE = 0.08, 0.3, 0.02


def suggest(position: Position) -> tuple[Suggestion, ...]:
    """Up to five, by falling chance. A costly move is offered only if it wins a card."""
    start = Line.begin(position)
    if not start.needs:
        return ()
    found = moves.search(position, installed(), _EFFORT)
    if found[0].line.needs:
        plans = moves.weigh(position, installed(), [each.line for each in planned(position)])
        found = sorted(found[:_EXPLAINED] + plans, key=moves.by_chance, reverse=True)
    offers = list(_one_of_each(position, found))
    # The mail says which stones can be touched, so it must show how.
    spare = [each for each in offers[1:] if each.idea is not Idea.TOUCH]
    dropped = spare[len(spare) - max(len(offers) - MAX_SUGGESTIONS, 0) :]
    return tuple(each for each in offers if each not in dropped)


def is_costly(chance: float, best: float) -> bool:
    """Eight points, or for somebody far behind three tenths of what they have left."""
    return best - chance > min(_MUCH, max(_MUCH_OF_LITTLE * best, _LITTLE))


def _one_of_each(position: Position, found: list[Weighed]) -> Iterator[Suggestion]:
    start, purposes = Line.begin(position), Purposes(position)
    untouched = set(needed_places(start))
    topics: set[Place | None] = set()
    offered = 0
    for rank, (line, chance) in enumerate(found):
        costly = is_costly(chance, found[0].chance)
        touches = [place for place in sorted(untouched) if place not in line.stones]
        needless = costly or offered >= MAX_SUGGESTIONS or line.outcome == start.outcome
        if rank and not touches and needless:
            continue
        played = start if line.outcome == start.outcome else line  # Steps that undo each other.
        purpose = purposes.of(played)
        if touches and purpose.idea is Idea.TOUCH:
            purpose = Purpose(Idea.TOUCH, touches[0], start.stone_on(touches[0]))
        # Taking a pot, knocking a rival off it and nearing it are one idea to the reader.
        if not rank or touches or purpose.place not in {*topics, None}:
            untouched.difference_update(touches)
            offered += 1
            topics.update([purpose.place, *touches])
            yield Suggestion(played.move, *purpose, round(chance, 4), costly)
