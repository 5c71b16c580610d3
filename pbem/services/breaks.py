"""Stopping the clocks: one player's vacation, or a pause that a whole table agrees on."""

from datetime import timedelta

from pbem.i18n import _
from pbem.services import asks, clocks, limits, outbox, seating
from pbem.services.errors import RefusedError, TooOftenError
from pbem.services.site import Transaction
from pbem.store.games import Game, Seat
from pbem.store.mails import Kind
from pbem.store.players import Player

VACATION_DAYS = 30
LONGEST_PAUSE = timedelta(days=30)


def vacation_left(tx: Transaction, player: Player) -> int:
    """Days count in the calendar year in which their vacation begins."""
    used = player.vacation_days_used if player.vacation_year == tx.now.year else 0
    return VACATION_DAYS - used


def vacation(tx: Transaction, player: Player, days: int) -> None:
    """From now, in place of any that is running; 0 ends it. Whole days not used are given back."""
    with clocks.keeping_time(asks.locked_for(tx, player), tx.now):
        if player.vacation_until and player.vacation_until > tx.now:
            player.vacation_days_used -= (player.vacation_until - tx.now).days
        left = vacation_left(tx, player)
        if not 0 <= days <= left:
            raise RefusedError(_("Your days of vacation left this year: %(days)s.", days=left))
        player.vacation_year, player.vacation_days_used = tx.now.year, VACATION_DAYS - left + days
        player.vacation_until = tx.now + timedelta(days=days) if days else None


def pause(tx: Transaction, seat: Seat) -> None:
    """Proposes a pause or agrees to one. It begins when every person at the table has."""
    game, player = seat.game, seating.require_running(seat)
    if game.paused or seat.wants_pause:
        return
    proposes = not any(other.wants_pause for other in seating.people(game))
    if proposes and not limits.PAUSES.allows(tx, seat.id):
        raise TooOftenError(_("You have proposed enough pauses for today."))
    seat.wants_pause = True
    if all(other.wants_pause for other in seating.people(game)):
        _set_paused(tx, game, True)
        _tell(tx, game, "paused", but=seat)
    elif proposes:
        _tell(tx, game, "pause-proposed", but=seat, proposer=player.name)


def resume(tx: Transaction, seat: Seat) -> None:
    """Any one player ends a pause, or turns a proposed one down."""
    seating.require_running(seat)
    end_pause(tx, seat.game, by=seat)


def end_pause(tx: Transaction, game: Game, by: Seat | None = None) -> None:
    if game.paused:
        _tell(tx, game, "resumed", but=by)
    _set_paused(tx, game, False)


def _set_paused(tx: Transaction, game: Game, paused: bool) -> None:
    with clocks.keeping_time(asks.open_in(tx, game), tx.now):
        game.paused, game.lapses_at = paused, tx.now + LONGEST_PAUSE if paused else None
    for seat in game.seats:
        seat.wants_pause = False


def _tell(tx: Transaction, game: Game, what: str, but: Seat | None, proposer: str = "") -> None:
    for seat in seating.people(game):
        if seat.player and seat is not but:
            outbox.post(tx, Kind.NEWS, seat.player, game=game, what=what, proposer=proposer)
