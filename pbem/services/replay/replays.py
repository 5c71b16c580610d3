"""A game of this site, or an imported one, to be gone through turn by turn.

Both are read from the public log, which holds no secret. A process goes through a log once, and
keeps its turns on the site's shelf, so that a step costs the same at any length.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from pbem.engine.dice import as_double
from pbem.engine.events import Ended, Ending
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
from pbem.services.games import log, lookup, remarks, views
from pbem.services.games.remarks import Said
from pbem.services.replay import imports, timeline
from pbem.services.replay.chronicles import Chronicle
from pbem.services.replay.timeline import Turn
from pbem.store.games import Game, Seat

TURNS_A_CHAPTER = 50
_MOST_REMARKS = 5000
# A name of the greatest length, in the widest characters.
_SITTER_BYTES = 400


@dataclass(frozen=True, slots=True)
class Source:
    """Either a game's id or an import's token."""

    game_id: int | None = None
    token: str | None = None


@dataclass(frozen=True, slots=True)
class Replay:
    source: Source
    given_title: str
    table: Table
    turns: Chronicle
    over: bool
    reader_id: int | None = None
    """The id of the viewer's seat, if they are one of the players."""
    reader: int | None = None
    """That seat's number."""
    talk: Sequence[Said] = ()
    tournament_id: int | None = None
    ends_by: datetime | None = None

    @property
    def title(self) -> str:
        return self.given_title or _("Imported game")

    @property
    def last(self) -> int:
        return self.turns.last

    @property
    def chapters(self) -> list[range]:
        """The turns whose story is told on one page. The first has the opening besides."""
        return [
            range(first if first > 1 else 0, min(first + TURNS_A_CHAPTER, self.last + 1))
            for first in range(1, self.last + 1, TURNS_A_CHAPTER)
        ]

    def called(self) -> str | None:
        """The judge's verdict in words, if that is how the game ended."""
        verdict = _verdict(self.turns[self.last]) if self.over else None
        return narration.result(verdict, self.table) if verdict else None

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
        return Scene(
            turn.after,
            self.table,
            arrows(turn.log),
            clearing,
            to_move=waiting,
            verdict=_verdict(turn),
        )

    def playback(self, turn: Turn) -> Playback:
        return playback.leading_to(self.scene(turn), turn.log)

    def story(self, turn: Turn) -> list[Line]:
        table = self.table
        lines = narration.tell(turn.log, table)
        # Backwards, so that a remark does not shift the place of those before it.
        for said in reversed(self.talk):
            count = bisect_right(turn.entries, said.after)
            if count and (said.after <= turn.entries[-1] or turn.number == self.last):
                at = len(narration.tell(turn.log[:count], table))
                lines.insert(at, Line(said.seat, said.text, spoken=said.spoken))
        if self.is_open(turn):
            lines.append(Line(None, _("This turn is still being played.")))
        return lines

    def summary(self, turn: Turn) -> str:
        """Without table talk, since a preview is made to be passed on."""
        told = " ".join(line.text for line in narration.tell(turn.log, self.table))
        return told or _("This turn is still being played.")


def label(turn: Turn | int) -> str:
    number = turn.number if isinstance(turn, Turn) else turn
    return _("Turn %(number)s", number=number) if number else _("The opening")


def load(tx: Transaction, source: Source, viewer_id: int | None) -> Replay:
    if source.game_id is None:
        return unchecked(tx, source)
    game = lookup.visible(tx, source.game_id, viewer_id)
    seat = lookup.seat_of(game, viewer_id)
    replay = _of_game(tx, game)
    return replace(replay, reader_id=seat.id, reader=seat.number) if seat else replay


def unchecked(tx: Transaction, source: Source) -> Replay:
    """Of a private game too: whoever calls this has to know who may see the result."""
    if source.game_id is not None:
        return _of_game(tx, lookup.unchecked(tx, source.game_id))
    token = source.token or ""
    imports.require(tx, token)
    replay = tx.site.shelf.get(source)
    if not isinstance(replay, Replay):
        replay = of_record(source, imports.load(tx, token))
        tx.site.shelf.put(source, replay, replay.turns.size + _SITTER_BYTES * len(replay.table))
    return replay


def of_record(source: Source, record: Record) -> Replay:
    turns = Chronicle.of(timeline.of(list(enumerate(record.log, 1)), record.rule_set))
    table = tuple(map(Sitter, record.names, record.colours))
    return Replay(source, record.title, table, turns, over=record.end is not None)


def with_talk(tx: Transaction, replay: Replay, turns: Sequence[Turn]) -> Replay:
    """With what was said during these turns, if the viewer is one of the players."""
    if replay.reader_id is None:
        return replay
    seat, last = tx.db.get_one(Seat, replay.reader_id), turns[-1]
    until = seat.game.log_length if last.number == replay.last else last.entries[-1]
    heard = remarks.during(tx, seat, turns[0].entries[0], until, most=_MOST_REMARKS)
    # The service's notes tell of standing orders, and of answers that may still be secret.
    return replace(replay, talk=[said for said in heard if said.spoken or replay.over])


def _verdict(turn: Turn) -> Ended | None:
    last = turn.log[-1]
    return last if isinstance(last, Ended) and last.ending is Ending.CALLED else None


def _of_game(tx: Transaction, game: Game) -> Replay:
    view = views.of(game)
    if view.state is None:
        raise NotFoundError(_("The game has not started yet."))
    over = view.state.end is not None
    replay = Replay(Source(game.id), view.title, view.table, _chronicle(tx, game), over)
    return replace(replay, tournament_id=view.tournament_id, ends_by=view.ends_by)


def _chronicle(tx: Transaction, game: Game) -> Chronicle:
    key = game.id, game.seed
    match tx.site.shelf.get(key):
        case (int(read), Chronicle() as known) if read == game.log_length:
            return known
        case (int(read), Chronicle() as known) if read < game.log_length:
            found = known.extended(log.numbered(tx, game, after=read))
        case _:
            found = Chronicle.of(timeline.of(log.numbered(tx, game), game.rule_set))
    tx.site.shelf.put(key, (game.log_length, found), found.size)
    return found
