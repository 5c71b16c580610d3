"""Stopping the clocks: one player's vacation, or a pause that a whole table agrees on."""

from datetime import datetime, timedelta

from pbem.i18n import _
from pbem.services.base import limits
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.games import asks, clocks
from pbem.services.play import pauses, seating
from pbem.store.games import Seat
from pbem.store.players import Player

VACATION_DAYS = 30


def vacation_left(tx: Transaction, player: Player) -> int:
    """Days count in the calendar year in which their vacation begins."""
    used = player.vacation_days_used if player.vacation_year == tx.now.year else 0
    return VACATION_DAYS - used


def vacation(tx: Transaction, player: Player, days: int) -> None:
    """From now, in place of any that is running; 0 ends it. Whole days not used are given back.

    If none is running, 0 drops the planned one.
    """
    if not days and not (player.vacation_until and player.vacation_until > tx.now):
        player.next_vacation_at = player.next_vacation_until = None
    with clocks.keeping_time(asks.locked_for(tx, player), tx.now):
        if player.vacation_until and player.vacation_until > tx.now:
            player.vacation_days_used -= (player.vacation_until - tx.now).days
        left = vacation_left(tx, player)
        if not 0 <= days <= left:
            raise RefusedError(_("Your days of vacation left this year: %(days)s.", days=left))
        player.vacation_year, player.vacation_days_used = tx.now.year, VACATION_DAYS - left + days
        player.vacation_until = tx.now + timedelta(days=days) if days else None


def plan_vacation(tx: Transaction, player: Player, begins: datetime, days: int) -> None:
    """In place of any other that is planned. Its days are counted when it begins."""
    left = vacation_left(tx, player) if begins.year == tx.now.year else VACATION_DAYS
    if days > left:
        raise RefusedError(_("Your days of vacation left this year: %(days)s.", days=left))
    player.next_vacation_at, player.next_vacation_until = begins, begins + timedelta(days=days)


def begin_planned(tx: Transaction, player_id: int) -> None:
    player = tx.db.get_one(Player, player_id)
    asks.locked_for(tx, player)
    tx.db.refresh(player)
    begins, until = player.next_vacation_at, player.next_vacation_until
    if begins is None or until is None or begins > tx.now:
        return
    player.next_vacation_at = player.next_vacation_until = None
    days = min((until - begins).days, vacation_left(tx, player))
    if days and until > (player.vacation_until or begins):
        vacation(tx, player, days)


def pause(tx: Transaction, seat: Seat) -> None:
    """Proposes a pause or agrees to one. It begins when every person at the table has."""
    seating.require_running(seat)
    game = seat.game
    if game.paused:
        return
    if not pauses.is_proposed(game):
        if not limits.PAUSES.allows(tx, seat.id):
            raise TooOftenError(_("You have proposed enough pauses for today."))
        pauses.propose(tx, seat)
    seat.wants_pause = True
    pauses.begin_if_agreed(tx, game, by=seat)


def resume(tx: Transaction, seat: Seat) -> None:
    """Any one player ends a pause, or turns a proposed one down."""
    seating.require_running(seat)
    pauses.end(tx, seat.game, by=seat)
