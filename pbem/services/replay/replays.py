"""A game of this site, or an imported one, to be gone through turn by turn.

Both are read from their record, which holds no secret.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace

from sqlalchemy import select

from pbem.engine import events
from pbem.engine.dice import as_double
from pbem.i18n import _
from pbem.records.record import Record
from pbem.render.pictures.scene import Scene, arrows
from pbem.render.sentences import narration
from pbem.render.sentences.narration import Line
from pbem.render.table import Sitter, Table
from pbem.services.base.errors import NotFoundError, RefusedError
from pbem.services.base.site import Transaction
from pbem.services.board import playback
from pbem.services.board.playback import Playback
from pbem.services.games import lookup, remarks
from pbem.services.games.remarks import Said
from pbem.services.replay import imports, records, timeline
from pbem.services.replay.timeline import Turn
from pbem.store import games as stored

_MOST_REMARKS = 5000

Talk = dict[int, list[Said]]
"""By the number of public events that came before."""


@dataclass(frozen=True, slots=True)
class Source:
    """Either a game's id or an import's token."""

    game_id: int | None = None
    token: str | None = None


@dataclass(frozen=True, slots=True)
class Replay:
    source: Source
    record: Record
    turns: tuple[Turn, ...]
    talk: Talk = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.record.title or _("Imported game")

    @property
    def table(self) -> Table:
        return tuple(map(Sitter, self.record.names, self.record.colours))

    @property
    def over(self) -> bool:
        return self.record.end is not None

    @property
    def last(self) -> int:
        return len(self.turns) - 1

    def turn(self, typed: str | None, default: int = 0) -> Turn:
        if typed is None:
            return self.turns[default]
        if not re.fullmatch("[0-9]{1,9}", typed):
            raise RefusedError(_("“%(text)s” is not the number of a turn.", text=typed[:20]))
        if int(typed) > self.last:
            raise NotFoundError(
                _("There is no turn %(turn)s: the last is %(last)s.", turn=typed, last=self.last)
            )
        return self.turns[int(typed)]

    def is_open(self, turn: Turn) -> bool:
        return turn.number == self.last and not self.over

    def scene(self, turn: Turn) -> Scene:
        waiting = self.is_open(turn)
        double = as_double(turn.after.roll) if waiting else None
        clearing = double.clearing if double else None
        return Scene(turn.after, self.table, arrows(turn.log), clearing, to_move=waiting)

    def playback(self, turn: Turn) -> Playback:
        return playback.leading_to(self.scene(turn), turn.log)

    def story(self, turn: Turn) -> list[Line]:
        table = self.table
        lines = narration.tell(turn.log, table)
        # Backwards, so that a remark does not shift the place of those before it.
        for count in range(len(turn.log), 0, -1):
            if talk := self.talk.get(turn.offset + count):
                at = len(narration.tell(turn.log[:count], table))
                lines[at:at] = [Line(said.seat, said.text, spoken=said.spoken) for said in talk]
        if self.is_open(turn):
            lines.append(Line(None, _("This turn is still being played.")))
        return lines

    def summary(self, turn: Turn) -> str:
        """Without table talk, since a preview is made to be passed on."""
        told = " ".join(line.text for line in narration.tell(turn.log, self.table))
        return told or _("This turn is still being played.")


def label(turn: Turn) -> str:
    return _("Turn %(number)s", number=turn.number) if turn.number else _("The opening")


def load(tx: Transaction, source: Source, viewer_id: int | None) -> Replay:
    """With table talk, if the viewer is one of the players."""
    game = None if source.game_id is None else lookup.visible(tx, source.game_id, viewer_id)
    replay, seat = unchecked(tx, source), game and lookup.seat_of(game, viewer_id)
    return replace(replay, talk=_talk(tx, seat, over=replay.over)) if seat else replay


def unchecked(tx: Transaction, source: Source) -> Replay:
    """Of a private game too: whoever calls this has to know who may see the result."""
    if source.game_id is None:
        record = imports.load(tx, source.token or "")
    else:
        record = records.of(tx, lookup.unchecked(tx, source.game_id))
    return Replay(source, record, timeline.of(record.log, record.rule_set))


def _talk(tx: Transaction, seat: stored.Seat, *, over: bool) -> Talk:
    # The service's notes tell of standing orders, and of answers that may still be secret.
    heard = [said for said in remarks.read(tx, seat, most=_MOST_REMARKS) if said.spoken or over]
    if not heard:
        return {}
    entry = stored.Entry
    log = select(entry.number, entry.event).where(entry.game_id == seat.game_id)
    public = sorted(n for n, event in tx.db.execute(log) if not isinstance(event, events.Answered))
    talk: Talk = {}
    for said in heard:
        talk.setdefault(bisect_right(public, said.after), []).append(said)
    return talk
