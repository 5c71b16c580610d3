"""The one way in which a running game changes: lock it, then append what the engine says."""

from sqlalchemy import select

from pbem.engine import events
from pbem.engine.game import Progress
from pbem.i18n import _
from pbem.services import archive, asks, outbox
from pbem.services.errors import NotFoundError
from pbem.services.site import Transaction
from pbem.store.games import Ask, Entry, Game, Seat
from pbem.store.mails import Kind


def lock(tx: Transaction, game_id: int) -> Game:
    # Whatever was read before the lock may have been changed by the writer before us.
    tx.db.flush()
    tx.db.expire_all()
    game = tx.db.scalar(select(Game).where(Game.id == game_id).with_for_update())
    if game is None:
        raise NotFoundError(_("There is no such game, or it is private."))
    return game


def append(tx: Transaction, game: Game, progress: Progress) -> None:
    """Stores events and state, closes what is no longer asked, and asks what is new."""
    before, state = game.state, progress.state
    for event in progress.events:
        game.log_length += 1
        tx.db.add(Entry(game_id=game.id, number=game.log_length, event=event, at=tx.now))
        if isinstance(event, events.Moved | events.Joined):
            game.seats[event.seat].news_after = game.log_length
    game.state, game.phase = state, state.phase

    for ask in tx.db.scalars(select(Ask).join(Seat).where(Seat.game_id == game.id, Ask.open)):
        if ask.decision != state.decision or ask.seat.number not in state.waiting_for:
            ask.open, ask.due_at = False, None
    if before is None or before.decision != state.decision:
        for number in state.waiting_for:
            seat, clearing = game.seats[number], state.clearing is not None
            ask = Ask(seat=seat, decision=state.decision, clearing=clearing, asked_at=tx.now)
            tx.db.add(ask)
            asks.announce(tx, ask)
    if state.end:
        game.ended_at = tx.now
        archive.file(tx, game)
        for seat in game.seats:
            if seat.player:
                outbox.post(tx, Kind.OVER, seat.player, game=game)


def read(tx: Transaction, game: Game, *, after: int = 0) -> list[events.Event]:
    """What anybody may know. Answers to a clearing appear only together, as `Cleared`."""
    query = select(Entry.event).where(Entry.game_id == game.id, Entry.number > after)
    log = tx.db.scalars(query.order_by(Entry.number))
    return [event for event in log if not isinstance(event, events.Answered)]
