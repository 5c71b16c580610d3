"""What else could have been played. Only for games that are over, where it helps nobody win."""

from dataclasses import dataclass, replace
from itertools import combinations

from pbem.engine.moves import Move
from pbem.engine.stones import Stone
from pbem.i18n import _, all_of
from pbem.render.pictures.scene import Scene
from pbem.search.line import Line
from pbem.search.touch import needed_places, touches
from pbem.services.base.errors import RefusedError
from pbem.services.board import drafts
from pbem.services.board.drafts import Draft
from pbem.services.replay.replays import Replay
from pbem.services.replay.timeline import Turn


class StillRunningError(RefusedError):
    pass


@dataclass(frozen=True, slots=True)
class Miss:
    stones: tuple[Stone, ...]
    move: Move
    text: str


def missed(replay: Replay, turn: Turn) -> Miss | None:
    """A move that wins more needed cards than the one played. One stone for another is no miss."""
    before = turn.before
    if not (replay.over and before and turn.moved):
        return None
    needs = before.mover.needs
    won = len(needs) - len(turn.after.mover.needs)
    line = Line.begin(before)
    lying = needed_places(line)
    for count in range(len(lying), won, -1):
        for places in combinations(lying, count):
            if found := next(touches(line, places), None):
                stones = tuple(stone for stone in needs if before.place_of(stone) in places)
                name = replay.table[turn.seat].written
                return Miss(stones, found.move, _told(name, stones, wins=stones == needs))
    return None


def attempt(replay: Replay, turn: Turn, typed: str | None) -> Draft:
    """Another move in the place of the one of `turn`."""
    if not replay.over:
        raise StillRunningError(_("Other moves can be tried once the game is over."))
    if turn.before is None:
        raise RefusedError(_("Nobody had a move to make in turn %(turn)s.", turn=turn.number))
    draft = drafts.of_text(Scene(turn.before, replay.table), typed)
    if draft.touches:
        return draft
    if draft.walks:
        prompt = _("Try any move. The game stays as it was played.")
    else:
        prompt = _("No step is left. Take one back, or start over.")
    return replace(draft, prompts=replace(draft.prompts, pick=prompt))


def _told(name: str, stones: tuple[Stone, ...], *, wins: bool) -> str:
    facts = {"name": name, "stones": all_of(stones)}
    if wins:
        return _("%(name)s could have touched %(stones)s and won the game.", **facts)
    return _("%(name)s could have touched %(stones)s.", **facts)
