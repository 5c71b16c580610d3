"""A tournament's days. They all turn at one hour, in the time zone that its organiser had."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from pbem.store.tournaments import Tournament

HOUR = 18


def on(tournament: Tournament, day: date) -> datetime:
    return datetime.combine(day, time(HOUR), ZoneInfo(tournament.time_zone)).astimezone(UTC)


def day_of(tournament: Tournament, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(tournament.time_zone)).date()


def after(tournament: Tournament, moment: datetime, days: int) -> datetime:
    return on(tournament, day_of(tournament, moment) + timedelta(days=days))


def is_turn(tournament: Tournament, moment: datetime) -> bool:
    """As against the moment at which its organiser has said "start"."""
    return moment == after(tournament, moment, 0)
