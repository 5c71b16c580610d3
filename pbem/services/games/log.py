"""A game's log, which is the truth about it. A writer locks the game before it appends."""

from collections.abc import Iterable

from sqlalchemy import Select, bindparam, insert, select
from sqlalchemy.orm import joinedload
from sqlalchemy.orm.attributes import set_committed_value

from pbem.engine import events
from pbem.engine.game import Progress
from pbem.i18n import _
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Transaction
from pbem.store.games import Agent, Ask, Entry, Game, Seat

# The weaker lock lets others add rows that refer to the game, so they cannot deadlock with us.
_LOCKING = select(Game).with_for_update(key_share=True)
_BY_ID = _LOCKING.where(Game.id == bindparam("key"))
_BY_TOKEN = _LOCKING.where(
    Game.id == select(Seat.game_id).join(Ask).where(Ask.token == bindparam("key")).scalar_subquery()
)
_SEATS = (
    select(Seat)
    .where(Seat.game_id == bindparam("key"))
    .order_by(Seat.number)
    .options(joinedload(Seat.open_ask))
)
# With RETURNING, SQLAlchemy puts all rows into one statement.
_APPEND = insert(Entry).returning(Entry.number)


def lock(tx: Transaction, game_id: int) -> Game:
    game = _lock(tx, _BY_ID, game_id)
    if game is None:
        raise NotFoundError(_("There is no such game, or it is private."))
    return game


def lock_by_token(tx: Transaction, token: str) -> Game | None:
    return _lock(tx, _BY_TOKEN, token)


def _lock(tx: Transaction, query: Select[Game], key: int | str) -> Game | None:
    # Whatever was read before the lock may have been changed by the writer before us.
    tx.db.flush()
    tx.db.expire_all()
    game = tx.db.scalar(query, {"key": key})
    if game:
        # A query of its own, since only one begun after the wait sees that writer's rows.
        set_committed_value(game, "seats", tx.db.scalars(_SEATS, {"key": game.id}).all())
        tx.db.info["locked"] = game  # The session holds rows weakly, and would reread them.
    return game


def lock_all(tx: Transaction, game_ids: Iterable[int]) -> None:
    """Always in the same order, so that two writers cannot wait for each other."""
    for game_id in sorted(set(game_ids)):
        lock(tx, game_id)


def append(tx: Transaction, game: Game, progress: Progress, agent: Agent | None) -> None:
    """Stores the events and the state that they lead to. `course` does what follows from them."""
    entries: list[dict[str, object]] = []
    for event in progress.events:
        game.log_length += 1
        entry = {"game_id": game.id, "number": game.log_length, "event": event, "at": tx.now}
        entries.append(entry | {"agent": None if entries else agent})
        # What an order or the clock did for a player is still news to them.
        if isinstance(event, events.Moved | events.Joined) and agent in (None, Agent.COMPUTER):
            game.seats[event.seat].news_after = game.log_length
    if entries:
        tx.db.connection().execute(_APPEND, entries)
    game.state, game.phase = progress.state, progress.state.phase


def read(tx: Transaction, game: Game, *, after: int = 0) -> list[events.Event]:
    """What anybody may know. Answers to a clearing appear only together, as `Cleared`."""
    return [event for _number, event in numbered(tx, game, after=after)]


def read_news(tx: Transaction, seat_ids: list[int], *, most: int) -> dict[int, list[events.Event]]:
    """Like `read`, for each of these seats since its last move."""
    entries = select(Seat.id, Entry.event).join_from(Seat, Game).join(Entry)
    recent = Entry.number > Seat.news_after, Entry.number > Game.log_length - most
    query = entries.where(Seat.id.in_(seat_ids), *recent).order_by(Entry.number)
    found: dict[int, list[events.Event]] = {seat_id: [] for seat_id in seat_ids}
    for seat_id, event in tx.db.execute(query):
        if not isinstance(event, events.Answered):
            found[seat_id].append(event)
    return found


def numbered(tx: Transaction, game: Game, *, after: int = 0) -> list[tuple[int, events.Event]]:
    """Like `read`, with the number of each entry."""
    query = select(Entry.number, Entry.event).where(Entry.game_id == game.id, Entry.number > after)
    log = tx.db.execute(query.order_by(Entry.number))
    return [(number, event) for number, event in log if not isinstance(event, events.Answered)]
