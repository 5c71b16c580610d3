"""Table talk, and the service's own notes on a seat. Only the game's players read them."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, delete, func, select, update

from pbem.engine.board import Field, Place
from pbem.i18n import N_, _, isolated
from pbem.render.sentences.orders import describe_answer
from pbem.search.holding import Wake
from pbem.services.base import digests, limits, user_input
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.games import views
from pbem.store.games import Game, Remark, Seat, Topic
from pbem.store.players import Player

MAX_MESSAGE = 500

_OWN = (Topic.ORDER_PLAYED, Topic.ANSWERED_SENSIBLY, Topic.HOLD_ENDED)
# These are no news to whoever caused them.
_DONE = (Topic.SAID, Topic.CAME_BACK)
_NOTES = {
    Topic.TIMED_OUT: N_("%(name)s ran out of time, so the turn was passed."),
    Topic.HANDED_OVER: N_("The computer now plays for %(name)s."),
    Topic.CAME_BACK: N_("%(name)s is back."),
    Topic.SEAT_GIVEN: N_("The operator of this site has given this seat to %(name)s."),
    Topic.REMOVED: N_("The operator of this site has removed a message."),
    Topic.ORDER_PLAYED: N_("Your standing order answered for you: %(text)s"),
}
_WAKES = {
    Wake.BEAMED: N_("Your hold has ended: one of your pieces was beamed."),
    Wake.STONE_LEFT: N_("Your hold has ended: a stone that you need has left your pot."),
    Wake.STONE_APPEARED: N_("Your hold has ended: a stone that you need has appeared elsewhere."),
    Wake.OTHER_TOUCH: N_("Your hold has ended: with this roll you can reach a stone and touch it."),
    Wake.TOUCHED: N_("Your hold has ended: it has touched the stone."),
    Wake.EXPIRED: N_("Your hold has ended: its turns are used up."),
}


@dataclass(frozen=True, slots=True)
class Said:
    """`spoken` is a player's own words; the rest is the service's. `after` is a log entry."""

    id: int
    seat: int
    after: int
    spoken: bool
    text: str
    routine: bool = False
    """It tells of a clearing that was no real choice."""


def note(tx: Transaction, seat: Seat, topic: Topic, text: str = "") -> None:
    _add(tx, seat, topic, text)
    # Others hear of it with their next turn. A digest must come even if no game waits by then.
    for reader in [seat] if topic in _OWN else seat.game.people:
        if reader.player and not seat.game.ended_at and not (reader is seat and topic in _DONE):
            digests.order(tx, reader.player)


def note_answer(tx: Transaction, seat: Seat, place: Place, home: tuple[Field, ...]) -> None:
    """Of a clearing that was no real choice. It waits for the next mail, and causes none."""
    _add(tx, seat, Topic.ANSWERED_SENSIBLY, " ".join(map(str, (place, *home))))


def say(tx: Transaction, seat: Seat, text: str) -> None:
    """The game must be locked, so that remarks are numbered in the order they are committed."""
    text = user_input.one_line(text)
    if seat.game.state is None:
        raise RefusedError(_("The game has not started yet."))
    if not 0 < len(text) <= MAX_MESSAGE:
        raise RefusedError(_("A message has 1 to %(limit)s characters.", limit=MAX_MESSAGE))
    if not limits.MESSAGES.allows(tx, seat.id):
        raise TooOftenError(_("You have said a lot at this table today. Please go on tomorrow."))
    note(tx, seat, Topic.SAID, text)
    seat.game.spoken += 1


def remove(remark: Remark) -> None:
    """Its game is locked."""
    remark.topic, remark.text = Topic.REMOVED, ""
    remark.seat.game.spoken += 1


def leave_with(tx: Transaction, seat: Seat, former: Player | None) -> None:
    """A seat has changed hands. What was said stays its author's, and the notes on them go."""
    theirs = Remark.game_id == seat.game_id, Remark.seat_id == seat.id, Remark.former_id.is_(None)
    tx.db.execute(delete(Remark).where(*theirs, Remark.topic.not_in((Topic.SAID, Topic.REMOVED))))
    tx.db.execute(update(Remark).where(*theirs).values(former_id=former and former.id))


def made_by(player: Player) -> ColumnElement[bool]:
    seated = Remark.seat_id.in_(select(Seat.id).filter_by(player_id=player.id))
    return (Remark.former_id == player.id) | seated & Remark.former_id.is_(None)


def mute(seat: Seat, numbers: list[int]) -> None:
    seat.muted = [
        other.number for other in seat.game.seats if other.number in numbers and other is not seat
    ]


def read(tx: Transaction, seat: Seat, *, most: int = 200) -> list[Said]:
    """The latest that this seat's player may and wants to read, the oldest of them first."""
    query = _readable(seat).order_by(Remark.id.desc()).limit(most)
    return [_said(remark, seat.game) for remark in reversed(tx.db.scalars(query).all())]


def unheard(tx: Transaction, seat: Seat, *, most: int) -> tuple[list[Said], int]:
    """The first of those that no mail has brought yet, and how many there are in all."""
    query = _unheard(seat)
    first = tx.db.scalars(query.order_by(Remark.id).limit(most)).all()
    count = len(first)
    if count == most:
        count = tx.db.execute(query.with_only_columns(func.count(Remark.id))).scalar_one()
    return [_said(remark, seat.game) for remark in first], count


def with_news(tx: Transaction, player: Player) -> list[Seat]:
    """The seats that they are playing and that have remarks for them."""
    own = select(Seat).join(Seat.game).where(Seat.player_id == player.id, Game.ended_at.is_(None))
    playing = (seat for seat in tx.db.scalars(own.order_by(Game.id)) if seat in seat.game.people)
    return [seat for seat in playing if tx.db.scalar(_unheard(seat).limit(1))]


def during(tx: Transaction, seat: Seat, first: int, last: int, *, most: int) -> list[Said]:
    """Those made while one of these entries of the log was its latest."""
    query = _readable(seat).where(Remark.after.between(first, last))
    found = tx.db.scalars(query.order_by(Remark.after, Remark.id).limit(most))
    return [_said(remark, seat.game) for remark in found]


def _add(tx: Transaction, seat: Seat, topic: Topic, text: str) -> None:
    after = seat.game.log_length
    tx.db.add(
        Remark(game_id=seat.game_id, seat=seat, after=after, topic=topic, text=text, at=tx.now)
    )


def _unheard(seat: Seat) -> Select[Remark]:
    is_news = (Remark.seat_id != seat.id) | Remark.topic.not_in(_DONE)
    return _readable(seat).where(Remark.id > seat.heard, is_news)


def _readable(seat: Seat) -> Select[Remark]:
    muted = [other.id for other in seat.game.seats if other.number in seat.muted]
    return select(Remark).where(
        Remark.game_id == seat.game_id,
        (Remark.seat_id == seat.id) | Remark.topic.not_in(_OWN),
        Remark.seat_id.not_in(muted) | (Remark.topic != Topic.SAID),
    )


def _said(remark: Remark, game: Game) -> Said:
    number, text = remark.seat.number, remark.text
    if remark.topic is Topic.SAID and remark.former:  # Or it would stand under the heir's name.
        text = _("%(name)s: “%(text)s”", name=isolated(remark.former.name), text=isolated(text))
        return Said(remark.id, number, remark.after, False, text)
    if remark.topic is Topic.HOLD_ENDED:
        text = _(_WAKES[Wake(text)])
    elif remark.topic is Topic.ANSWERED_SENSIBLY:
        place, *home = map(int, text.split())
        text = describe_answer(place, home)
    elif remark.topic is not Topic.SAID:
        text = _(_NOTES[remark.topic], name=views.table(game)[number].written, text=text)
    spoken, routine = remark.topic is Topic.SAID, remark.topic is Topic.ANSWERED_SENSIBLY
    return Said(remark.id, number, remark.after, spoken, text, routine)
