"""The computer takes the seat of a player whom mail does not reach, since no clock will."""

from datetime import datetime, timedelta

from pbem.i18n import _
from pbem.services.base import uptime
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Site, Transaction
from pbem.services.games import clocks, log
from pbem.services.notify import unreachable
from pbem.services.play import first_moves, seating
from pbem.store.games import Ask, Game, Seat


def allowed_from(seat: Seat) -> datetime | None:
    """When the others may have it do so: once they have waited as long as for any move."""
    waited_since = _waited_since(seat)
    if waited_since is None or seat.open_ask is None:
        return None
    untimed = clocks.UNTIMED_FIRST_REMINDER
    return waited_since + (clocks.allowance(seat.open_ask) if seat.game.move_hours else untimed)


def call(tx: Transaction, by: Seat, number: int) -> None:
    """The game is locked."""
    seating.require_running(by)
    seat = next((each for each in by.game.people if each.number == number), by)
    since = allowed_from(seat)
    if seat is by or since is None or since > uptime.clock(tx):
        raise RefusedError(_("The computer cannot take this seat now."))
    seating.stand_in(tx, seat)


def end_long_waits(site: Site) -> None:
    """It never resigns a seat from which others play on, since its player may know of nothing."""
    with site.reading() as tx:
        overdue = [(s.game_id, s.number) for s in unreachable.seats(tx) if _is_overdue(tx, s)]
    for game_id, number in overdue:
        with site.writing() as tx:
            _take_over(tx, log.lock(tx, game_id), number)


def give_back(ask: Ask, since: datetime, now: datetime) -> None:
    if waited_since := _waited_since(ask.seat):
        ask.seconds_lost += max(round((now - max(since, waited_since)).total_seconds()), 0)


def _take_over(tx: Transaction, game: Game, number: int) -> None:
    seat = game.seats[number]
    if _is_overdue(tx, seat):
        if game.people == [seat]:
            seating.vacate(tx, seat)
        else:
            seating.stand_in(tx, seat)


def _is_overdue(tx: Transaction, seat: Seat) -> bool:
    since, allowed = _waited_since(seat), allowed_from(seat)
    until = uptime.counted_until(tx)
    if allowed and allowed <= until and first_moves.is_owed(tx, seat):
        return True  # Taking this seat calls the game off.
    return since is not None and until - since > unreachable.LONGEST_WAIT


def _waited_since(seat: Seat) -> datetime | None:
    player, ask = seat.player, seat.open_ask
    if not (player and player.unreachable_since and ask and unreachable.is_holding_up(seat)):
        return None
    # A pause or a vacation would have stopped any clock.
    away_until = player.vacation_until or ask.asked_at
    since = max(player.unreachable_since, ask.asked_at, away_until)
    return None if seat.game.paused else since + timedelta(seconds=ask.seconds_lost)
