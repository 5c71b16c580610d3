"""Stopping the clocks: one player's vacation, or a pause that a whole table agrees on."""

from datetime import datetime, timedelta

from pbem.i18n import _, all_of, isolated
from pbem.services.base import limits
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.games import asks, clocks
from pbem.services.play import pauses, seating
from pbem.store.games import Seat
from pbem.store.players import Player

VACATION_DAYS = 30
# A slip costs nothing. It is limited, or a chain of slips would stop a clock for ever.
_JUST_BEGUN = timedelta(hours=1)


def vacation_left(tx: Transaction, player: Player) -> int:
    """Days count in the calendar year in which their vacation begins."""
    used = player.vacation_days_used if player.vacation_year == tx.now.year else 0
    return VACATION_DAYS - used


def days_back(tx: Transaction, player: Player) -> int:
    """What ending the running vacation now would give back. A day that has begun counts."""
    until = player.vacation_until
    if until is None or until <= tx.now:
        return 0
    if limits.VACATION_SLIPS.has_room(tx, player.id):
        until += _JUST_BEGUN
    return (until - tx.now).days


def vacation(tx: Transaction, player: Player, days: int) -> None:
    """From now, in place of any that is running; 0 ends it.

    If none is running, 0 drops the planned one.
    """
    if not days and not (player.vacation_until and player.vacation_until > tx.now):
        player.next_vacation_at = player.next_vacation_until = None
    with clocks.keeping_time(asks.locked_for(tx, player), tx.now):
        back = days_back(tx, player)
        if back and player.vacation_until and back > (player.vacation_until - tx.now).days:
            limits.VACATION_SLIPS.allows(tx, player.id)
        player.vacation_days_used -= back
        left = vacation_left(tx, player)
        if not 0 <= days <= left:
            raise RefusedError(_("Your days of vacation left this year: %(days)s.", days=left))
        _require_beside_the_plan(tx, player, days, left)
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


def pause(tx: Transaction, seat: Seat) -> str:
    """Proposes a pause or agrees to one. It begins when every person at the table has."""
    _require_a_say(seat)
    game = seat.game
    if not game.paused:
        if not pauses.is_proposed(game):
            if not limits.PAUSES.allows(tx, seat.id):
                raise TooOftenError(_("You have proposed enough pauses for today."))
            pauses.propose(tx, seat)
        seat.wants_pause = True
        pauses.begin_if_agreed(tx, game, by=seat)
    if game.paused:
        return _("The game is paused: its clocks stand still.")
    missing = (each.player.name for each in game.people if each.player and not each.wants_pause)
    return _(
        "The game pauses once everybody has agreed. Still to answer: %(names)s.",
        names=all_of(map(isolated, missing)),
    )


def resume(tx: Transaction, seat: Seat) -> str:
    """Any one player ends a pause, or turns a proposed one down."""
    _require_a_say(seat)
    game = seat.game
    if game.paused:
        said = _("You have ended the pause.")
    elif seat.wants_pause:
        said = _("You have withdrawn the pause.")
    elif pauses.is_proposed(game):
        said = _("You have declined the pause.")
    else:
        said = _("No pause is running or proposed.")
    pauses.end(tx, game, by=seat)
    return said + " " + _("The game goes on, and its clocks are running.")


def _require_a_say(seat: Seat) -> None:
    seating.require_running(seat)
    if seat.computer:
        raise RefusedError(_("The computer plays this seat. Take it back first."))


def _require_beside_the_plan(tx: Transaction, player: Player, days: int, left: int) -> None:
    """Or the planned vacation would be cut short when its player is already away."""
    begins, until = player.next_vacation_at, player.next_vacation_until
    if days and begins and until and begins.year == tx.now.year:
        planned = (until - begins).days
        if days + planned > left and until > tx.now + timedelta(days=days):
            raise RefusedError(
                _(
                    "Days left beside your planned vacation: %(days)s. To take more, drop it.",
                    days=max(left - planned, 0),
                )
            )
