"""Which of a player's games to see to first."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import contains_eager

from pbem.i18n import _, ngettext
from pbem.services.base.site import Transaction
from pbem.services.games import clocks
from pbem.store.games import Ask, Seat
from pbem.store.players import Player

_NEVER = datetime.max.replace(tzinfo=UTC)
_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


@dataclass(frozen=True, slots=True)
class TimeLeft:
    words: str
    pressing: bool = False
    """It cannot wait until this time tomorrow."""


def waiting(tx: Transaction, player: Player) -> list[Ask]:
    """One ask for each game that waits for them, by deadline, and then the longest wait first.

    Without a clock a seat is kept for months, so such a game comes late, and a paused one last.
    """
    own = select(Ask).join(Seat).where(Seat.player_id == player.id, Seat.computer.is_(None))
    found = tx.db.scalars(
        own.where(Ask.open).options(contains_eager(Ask.seat).joinedload(Seat.game))
    )
    return sorted(found, key=lambda ask: (clocks.expected_deadline(ask, tx.now) or _NEVER, ask.id))


def time_left(ask: Ask, now: datetime) -> TimeLeft:
    deadline = clocks.expected_deadline(ask, now)
    if deadline is None:
        return TimeLeft(_("Paused"))
    left = deadline - now
    # Even without a clock, a seat is not kept for ever.
    if ask.seat.game.move_hours is None and left > clocks.UNTIMED_REMINDERS:
        return TimeLeft(clocks.pace(None))
    return TimeLeft(_in_words(left), pressing=left < _DAY)


def _in_words(left: timedelta) -> str:
    """Rounded down, so that nobody counts on time that they do not have."""
    if left >= 2 * _DAY:
        return ngettext("%(num)s day left", "%(num)s days left", left // _DAY)
    if left >= 2 * _HOUR:
        return ngettext("%(num)s hour left", "%(num)s hours left", left // _HOUR)
    return ngettext("%(num)s minute left", "%(num)s minutes left", max(left // _MINUTE, 0))
