"""Another move in the place of one that was played, and what the judge makes of it.

Only for games that are over, where it helps nobody win.
"""

from dataclasses import replace
from functools import lru_cache

from pbem.engine import notation
from pbem.engine.moves import Move
from pbem.engine.position import Position
from pbem.i18n import N_, _
from pbem.render.pictures.scene import Scene
from pbem.render.sentences.odds import winning_chance
from pbem.search.judge import master
from pbem.search.judge.judging import installed
from pbem.search.review import grading
from pbem.search.review.findings import Choice, Grade
from pbem.services.base.errors import RefusedError
from pbem.services.board import drafts
from pbem.services.board.drafts import Draft
from pbem.services.replay.replays import Replay
from pbem.services.replay.timeline import Turn


class StillRunningError(RefusedError):
    pass


def attempt(replay: Replay, turn: Turn, judged: Choice | None, typed: str | None) -> Draft:
    """`judged` is what the review, if there is one, says of the move that was played."""
    if not replay.over:
        raise StillRunningError(_("Other moves can be tried once the game is over."))
    if turn.before is None:
        raise RefusedError(_("Nobody had a move to make in turn %(turn)s.", turn=turn.number))
    draft = drafts.of_text(Scene(turn.before, replay.table), typed)
    if draft.begun:
        move = notation.read(draft.move)
        assert isinstance(move, Move)
        best = judged.move.move if judged and judged.move else _best(turn.before)
        prompt, solved = _verdict(turn.before, move, turn.moved.move if turn.moved else None, best)
        if (draft.walks or draft.touches) and move.steps and not solved:
            prompt = _("If the move ended here: %(verdict)s", verdict=prompt)
        draft = replace(draft, solved=solved)
    elif judged and judged.is_mistake:
        prompt = _("There was a much better move than the one played. Can you find it?")
    else:
        prompt = _("Try any move. The game stays as it was played.")
    return replace(draft, prompts=replace(draft.prompts, pick=prompt))


def _verdict(position: Position, move: Move, played: Move | None, best: Move) -> tuple[str, bool]:
    """All are weighed now, since a stored review may be that of an earlier judge."""

    def chance(of: Move) -> float:
        return grading.chances_after(position, of, installed())[position.active]

    tried, then = chance(move), chance(played or move)
    most = max(chance(best), then)
    sound = grading.grade(tried, most, missed_win=most == 1 > tried) is Grade.SOUND
    if tried == 1:
        text = N_("That wins the game.")
    elif sound:
        text = N_("A chance of %(tried)s: as good as the best move found.")
    elif tried > then + grading.alike(then):
        text = N_("A chance of %(tried)s: better than the %(then)s played. The best has %(most)s.")
    elif tried < then - grading.alike(then):
        text = N_("A chance of %(tried)s: worse than the %(then)s played. The best has %(most)s.")
    else:
        text = N_("A chance of %(tried)s. The best move found has %(most)s.")
    chances = {"tried": tried, "then": then, "most": most}
    return _(text, **{name: winning_chance(each) for name, each in chances.items()}), sound


@lru_cache(maxsize=64)
def _best(position: Position) -> Move:
    """The board asks again after each step."""
    return master.best(position, installed()).line.move
