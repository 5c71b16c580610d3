"""Finds the time zone that somebody means by a city or a country, in any of our languages."""

import re
import unicodedata
from collections import defaultdict
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from pbem.i18n import LANGUAGES, current_language
from pbem.settings import time_zones

_LONGEST = 60
# Offsets and other abbreviations do not say whether the clocks change in summer.
_SHORT = {
    **dict.fromkeys(("cet", "cest", "mez", "mesz"), "Europe/Berlin"),
    **dict.fromkeys(("uk", "england"), "Europe/London"),
}
_USA = "usa"
# Windows names a large city for each zone, but few outside the largest country that has it.
_WELL_KNOWN = {
    *get_global("windows_zone_mapping").values(),
    *(f"America/{each}" for each in ("Toronto", "Winnipeg", "Edmonton", "Vancouver")),
    *("Europe/Madrid", "Europe/Lisbon", "Atlantic/Canary"),
}


def named(text: str, year: int) -> list[str]:
    """One zone for each way in which the clocks go there; none if the place is unknown."""
    zones = _places().get(_plain(text), [])
    zones = sorted({*zones} & _WELL_KNOWN or zones, reverse=True)
    return sorted({_clocks(zone, year): zone for zone in zones}.values())


def nearest(text: str) -> str | None:
    """The known place that `text` may be a slip for."""
    return next(iter(get_close_matches(_plain(text), _places(), n=1, cutoff=0.8)), None)


def city(zone: str, language: str | None = None) -> str:
    if "/" not in zone:
        return zone
    locale = language or current_language()
    return get_timezone_location(ZoneInfo(zone), locale=locale, return_city=True)


@cache
def _places() -> dict[str, list[str]]:
    offered = time_zones()
    places: dict[str, list[str]] = defaultdict(list)
    for zone in offered:
        for name in zone, zone.rpartition("/")[2], *(city(zone, code) for code in LANGUAGES):
            places[_plain(name)].append(zone)
    for country, zones in get_global("territory_zones").items():
        names = [Locale(code).territories.get(country, "") for code in LANGUAGES]
        for name in filter(None, [*names, _USA * (country == "US")]):
            places[_plain(name)] += [zone for zone in zones if zone in offered]
    return places | {short: [zone] for short, zone in _SHORT.items()}


def _plain(text: str) -> str:
    """Zürich, Zuerich and Zurich come out alike."""
    letters = unicodedata.normalize("NFKD", text[:_LONGEST].casefold())
    return re.sub(r"(?<=[aou])e", "", re.sub(r"[^a-z0-9]", "", letters))


def _clocks(zone: str, year: int) -> tuple[object, ...]:
    return tuple(datetime(year, month, 1, tzinfo=ZoneInfo(zone)).utcoffset() for month in (1, 7))
