"""Beginning and ending a table's pause. `breaks` is where players ask for one."""

from datetime import timedelta

from pbem.services.base import calendars, outbox
from pbem.services.base.site import Transaction
from pbem.services.games import clocks
from pbem.store.games import Game, Seat
from pbem.store.mails import MailKind

LONGEST = timedelta(days=30)
TIME_TO_AGREE = timedelta(days=7)


def is_proposed(game: Game) -> bool:
    return any(seat.wants_pause for seat in game.people)


def propose(tx: Transaction, seat: Seat) -> None:
    assert seat.player
    seat.game.lapses_at = tx.now + TIME_TO_AGREE
    _tell(tx, seat.game, "pause-proposed", but=seat, proposer=seat.player.name)


def begin_if_agreed(tx: Transaction, game: Game, by: Seat | None = None) -> None:
    """Agreement can also come about when the last one against it leaves."""
    if all(seat.wants_pause for seat in game.people):
        _set_paused(tx, game, True)
        _tell(tx, game, "paused", but=by)


def end(tx: Transaction, game: Game, by: Seat | None = None) -> None:
    """A pause, or the proposal of one."""
    was_paused = game.paused
    if was_paused or (by and is_proposed(game)):
        _tell(tx, game, "resumed", but=by)
    _set_paused(tx, game, False)
    for ask in game.open_asks if was_paused else ():
        if ask.told and ask.seat.player and ask.seat is not by:  # They hear of it only then.
            clocks.give_back(ask, tx.now, calendars.after_quiet(ask.seat.player, tx.now))


def _set_paused(tx: Transaction, game: Game, paused: bool) -> None:
    with clocks.keeping_time(game.open_asks, tx.now):
        game.paused, game.lapses_at = paused, tx.now + LONGEST if paused else None
    for seat in game.seats:
        seat.wants_pause = False


def _tell(tx: Transaction, game: Game, what: str, but: Seat | None, proposer: str = "") -> None:
    for seat in game.people:
        if seat.player and seat is not but:
            # With an ask that waits for a digest, this mail would start its clock.
            is_awaited = what == "resumed" and seat.open_ask and seat.open_ask.told
            ask = seat.open_ask if is_awaited else None
            outbox.post(
                tx, MailKind.NEWS, seat.player, game=game, ask=ask, what=what, proposer=proposer
            )
