"""What else could have been played. Only for games that are over, where it helps nobody win."""

from dataclasses import dataclass, replace

from pbem.engine.moves import Move
from pbem.engine.stones import Stone
from pbem.i18n import _
from pbem.render.pictures.scene import Scene
from pbem.services.base.errors import RefusedError
from pbem.services.board import drafts
from pbem.services.board.drafts import Draft
from pbem.services.replay import feats, highlights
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
    found = feats.missed(turn) if replay.over else None
    if found is None:
        return None
    feat, move = found
    return Miss(feat.stones, move, highlights.told(feat, replay.table).text)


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
