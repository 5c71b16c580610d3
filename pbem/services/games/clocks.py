"""The clock of an ask. It starts when the player is told; `alarms` acts when it runs out."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from pbem.i18n import _, ngettext
from pbem.services.base import calendars
from pbem.services.base.calendars import Calendar
from pbem.store.games import Ask
from pbem.store.players import Player

MIN_HOURS, MAX_HOURS = 12, 14 * 24
# For games without a clock. Even those must outlive a player who never comes back.
UNTIMED_CLEARING = timedelta(days=1)
UNTIMED_ABSENCE = timedelta(days=90)
UNTIMED_FIRST_REMINDER = timedelta(days=3)
UNTIMED_REMINDERS = timedelta(days=14)
_SHORTEST_WARNING = timedelta(hours=1)


def allowance(ask: Ask) -> timedelta:
    hours = ask.seat.game.move_hours
    if hours is None:
        return UNTIMED_CLEARING if ask.clearing else UNTIMED_ABSENCE
    return timedelta(hours=hours) / (3 if ask.clearing else 1)


def start(ask: Ask, since: datetime) -> None:
    """Only the first notification counts; sending the link again buys no time."""
    if ask.open and not ask.told and not ask.seat.computer:
        ask.told = True
        _run(ask, since, allowance(ask))


def stop(ask: Ask) -> None:
    ask.told, ask.deadline, ask.remind_at = False, None, None


def expected_deadline(ask: Ask, now: datetime) -> datetime | None:
    """The deadline, or what it is if the player is told now. In a pause, only a round's end."""
    game = ask.seat.game
    own = ask.deadline if ask.told or game.paused else _calendar(ask).after(now, allowance(ask))
    return min(filter(None, (own, game.ends_by)), default=None)


def shown_deadline(ask: Ask, now: datetime) -> str | None:
    """In the player's words and time zone. A turn in a game without a clock has none."""
    deadline = expected_deadline(ask, now)
    timed = ask.clearing or ask.seat.game.move_hours
    return calendars.in_words(deadline, _calendar(ask).zone) if deadline and timed else None


@contextmanager
def keeping_time(asks: Iterable[Ask], now: datetime) -> Iterator[None]:
    """Whichever hours the block takes out or puts back, each clock keeps the time it has left."""
    left = [(ask, _left(ask, now)) for ask in asks if ask.told]
    yield
    for ask, span in left:
        _run(ask, now, span)


def give_back(ask: Ask, since: datetime, now: datetime) -> None:
    """A clock that started after `since` gets no more than a new one."""
    planned = ask.remind_at
    _run(ask, now, min(_left(ask, since), allowance(ask)))
    # In a game without a clock, the reminder does not follow from the deadline.
    if planned and ask.remind_at and ask.seat.game.move_hours is None:
        ask.remind_at = min(planned + (now - since), ask.remind_at)


def reminded(ask: Ask, now: datetime) -> None:
    ask.reminders += 1
    ask.remind_at = _reminder(ask, now, _left(ask, now))


def plan_reminder(ask: Ask, now: datetime) -> None:
    """Anew, so that other quiet hours cannot hold it back until it is too late."""
    if ask.remind_at and ask.seat.game.move_hours:
        ask.remind_at = _reminder(ask, now, _left(ask, now))


def in_good_time(ask: Ask, wanted: datetime, now: datetime) -> datetime:
    """For a mail that follows while the clock runs: it leaves at least half of the time."""
    player, deadline = ask.seat.player, expected_deadline(ask, now) or now + allowance(ask)
    assert player
    due = min(wanted, now + min(allowance(ask), deadline - now) / 2)
    return _before_it_is_too_late(player, due, deadline)


def pace(move_hours: int | None) -> str:
    if move_hours is None:
        return _("No clock")
    if move_hours % 24:
        return ngettext("%(num)s hour a move", "%(num)s hours a move", move_hours)
    return ngettext("%(num)s day a move", "%(num)s days a move", move_hours // 24)


def _left(ask: Ask, at: datetime) -> timedelta:
    if ask.deadline is None:
        return timedelta(seconds=ask.seconds_left)
    return _calendar(ask).between(at, ask.deadline)


def _run(ask: Ask, since: datetime, left: timedelta) -> None:
    if ask.seat.game.paused:
        ask.seconds_left, ask.deadline, ask.remind_at = round(left.total_seconds()), None, None
    else:
        ask.deadline = _calendar(ask).after(since, left)
        ask.remind_at = _reminder(ask, since, left)


def _reminder(ask: Ask, now: datetime, left: timedelta) -> datetime | None:
    player, calendar = ask.seat.player, _calendar(ask)
    assert player and ask.deadline
    if ask.clearing:  # Silence is a fair answer there.
        return None
    if ask.seat.game.move_hours is None:
        return calendar.after(now, UNTIMED_REMINDERS if ask.reminders else UNTIMED_FIRST_REMINDER)
    if ask.reminders:
        return None
    due = calendar.after(now, max(left - allowance(ask) / 3, timedelta()))
    return _before_it_is_too_late(player, due, ask.deadline)


def _before_it_is_too_late(player: Player, due: datetime, deadline: datetime) -> datetime:
    comes_too_late = calendars.after_quiet(player, due) > max(due, deadline - _SHORTEST_WARNING)
    return calendars.before_quiet(player, due) if comes_too_late else due


def _calendar(ask: Ask) -> Calendar:
    player = ask.seat.player
    assert player
    return Calendar(calendars.zone_of(player), ask.seat.game.weekends_off, player.vacation_until)
