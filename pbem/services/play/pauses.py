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
    seat.game.lapses_at = tx.now + TIME_TO_AGREE
    for other in seat.game.people:
        if other is not seat:
            _ask(tx, other, proposer=seat)


def ask_too(tx: Transaction, seat: Seat) -> None:
    """A person has come to the table, or back to it, and a proposal now needs their yes too."""
    if proposer := next((each for each in seat.game.people if each.wants_pause), None):
        _ask(tx, seat, proposer)


def go_on_without(tx: Transaction, seat: Seat) -> None:
    """Whoever leaves may have been the last one for a pause, or the last one against it."""
    was_for_it, seat.wants_pause = seat.wants_pause, False
    if is_proposed(seat.game):
        begin_if_agreed(tx, seat.game)
    elif was_for_it:
        _tell(tx, seat.game, "pause-withdrawn", by=seat)
        _set_paused(tx, seat.game, False)


def begin_if_agreed(tx: Transaction, game: Game, by: Seat | None = None) -> None:
    if all(seat.wants_pause for seat in game.people):
        _set_paused(tx, game, True)
        _tell(tx, game, "paused", by)


def end(tx: Transaction, game: Game, by: Seat | None = None) -> None:
    """A pause, or the proposal of one. Without `by`, its time is up."""
    was_paused = game.paused
    if was_paused:
        _tell(tx, game, "resumed", by)
    elif is_proposed(game) and by:
        _tell(tx, game, "pause-withdrawn" if by.wants_pause else "pause-declined", by)
    elif is_proposed(game):
        _tell(tx, game, "pause-lapsed", by)
    _set_paused(tx, game, False)
    for ask in game.open_asks if was_paused else ():
        if ask.told and ask.seat.player and ask.seat is not by:  # They hear of it only then.
            clocks.give_back(ask, tx.now, calendars.after_quiet(ask.seat.player, tx.now))


def _set_paused(tx: Transaction, game: Game, paused: bool) -> None:
    with clocks.keeping_time(game.open_asks, tx.now):
        game.paused, game.lapses_at = paused, tx.now + LONGEST if paused else None
    for seat in game.seats:
        seat.wants_pause = False


def _ask(tx: Transaction, seat: Seat, proposer: Seat) -> None:
    assert seat.player and proposer.player
    name = proposer.player.name
    outbox.post(
        tx, MailKind.NEWS, seat.player, game=seat.game, what="pause-proposed", proposer=name
    )


def _tell(tx: Transaction, game: Game, what: str, by: Seat | None) -> None:
    who = {"by": by.number} if by else {}
    for seat in game.people:
        if seat.player and seat is not by:
            # With an ask that waits for a digest, this mail would start its clock.
            is_awaited = what != "paused" and seat.open_ask and seat.open_ask.told
            ask = seat.open_ask if is_awaited else None
            outbox.post(
                tx,
                MailKind.NEWS,
                seat.player,
                game=game,
                ask=ask,
                thread=None,
                at=None,
                what=what,
                **who,
            )
