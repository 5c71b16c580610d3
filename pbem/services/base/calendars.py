"""A player's time: which hours count against them, and when they want to be told things.

Moments are in UTC, so that a day on the clock is 24 hours when daylight saving changes too.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_datetime

from pbem import i18n
from pbem.store.players import Player

_SATURDAY = 5


@dataclass(frozen=True, slots=True)
class Calendar:
    zone: ZoneInfo
    weekends_off: bool
    away_until: datetime | None

    def after(self, start: datetime, span: timedelta) -> datetime:
        """When `span` of counted time has passed."""
        for begin, end in self._counted(start):
            if span <= end - begin:
                break
            span -= end - begin
        return begin + span

    def between(self, start: datetime, until: datetime) -> timedelta:
        total = timedelta()
        for begin, end in self._counted(start):
            if begin >= until:
                break
            total += min(end, until) - begin
        return total

    def _counted(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Each day, or what is left of it, on which the clock runs."""
        begin = max(start, self.away_until or start)
        while True:
            end = next_hour(self.zone, 0, begin)
            if not (self.weekends_off and begin.astimezone(self.zone).weekday() >= _SATURDAY):
                yield begin, end
            begin = end


def zone_of(player: Player) -> ZoneInfo:
    return ZoneInfo(player.time_zone)


def next_hour(zone: ZoneInfo, hour: int, after: datetime) -> datetime:
    """The next time that clocks in `zone` show this full hour, or would but for daylight saving."""
    today = after.astimezone(zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(3))
    moments = (datetime.combine(day, time(hour), zone).astimezone(UTC) for day in days)
    return next(moment for moment in moments if moment > after)


def next_digest(player: Player, after: datetime) -> datetime:
    return next_hour(zone_of(player), player.digest_hour, after)


def after_quiet(player: Player, moment: datetime) -> datetime:
    """`moment`, or the end of the player's quiet hours if it lies within them."""
    zone = zone_of(player)
    into_quiet = (moment.astimezone(zone).hour - player.quiet_from) % 24
    is_quiet = into_quiet < (player.quiet_until - player.quiet_from) % 24
    return next_hour(zone, player.quiet_until, moment) if is_quiet else moment


def before_quiet(player: Player, moment: datetime) -> datetime:
    """Shortly before the quiet hours within which `moment` lies."""
    began = next_hour(zone_of(player), player.quiet_from, moment - timedelta(days=1))
    return began - timedelta(minutes=10)


def in_words(moment: datetime, zone: ZoneInfo) -> str:
    pattern = {"de": "EEEE, d. MMMM, HH:mm"}.get(i18n.current_language(), "EEEE d MMMM, HH:mm")
    local = moment.astimezone(zone)
    return f"{format_datetime(local, pattern, locale=i18n.current_language())} {local.tzname()}"
