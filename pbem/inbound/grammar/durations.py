"""Reads how long something lasts: a number of turns or days, or the dates of a vacation."""

import re
from contextlib import suppress
from datetime import date, timedelta

from babel.dates import get_day_names, get_month_names

from pbem.vocabulary import LANGUAGES, pattern, rank

# A day without a year is the next of its kind, but one that has just passed is not next year's.
_JUST_PASSED = timedelta(days=31)
_MONTHS, _WEEKDAYS = (
    {
        name.lower().rstrip("."): number
        for code in LANGUAGES
        for width in ("wide", "abbreviated")
        for number, name in names(width, locale=code).items()
    }
    for names in (get_month_names, get_day_names)
)
_DAY = r"(?P<day>\d\d?)(?:\.|[a-z]{2})?"
# 3/4 is March to some and April to others, so it is no date.
_DATES = (
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
    r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)(?:\. ?(?P<year>\d{4}|\d\d)?)?",
    rf"{_DAY} ?(?P<month>[^\W\d]{{3,}})\.?(?: (?P<year>\d{{4}}))?",
    rf"(?P<month>[^\W\d]{{3,}})\.? {_DAY}(?: (?P<year>\d{{4}}))?",
)


def count(words: str, **worths: int) -> int | None:
    """A number in digits or words, times the worth of its unit; "off" is 0."""
    number, _, unit = re.sub(f"^{pattern('arguments.for')} ", "", words).partition(" ")
    worth = next((n for key, n in worths.items() if not unit or rank(f"arguments.{key}", unit)), 0)
    if worth and re.fullmatch("[0-9]{1,3}", number):
        return int(number) * worth
    return 0 if rank("arguments.off", words) else rank("arguments.numbers", number) * worth or None


def span(words: str, today: date) -> tuple[date, int] | None:
    """The first day, and how many there are."""
    words = re.sub(r"(\d{4}-\d\d-\d\d)|-", lambda dash: dash[1] or " until ", words)
    words = " ".join(re.sub(f"{pattern('arguments.before_date')}|,", " ", words).split())
    head, *last = map(str.strip, re.split(pattern("arguments.until"), words, maxsplit=1))
    length, *named = map(str.strip, re.split(pattern("arguments.from"), head, maxsplit=1))
    if last and not (length and named):
        opening = "".join(named) or length
        # In "10 to 20 March" and "March 10 to 20", one of the two days lends its month.
        first = _day(opening, today, _day(last[0], today)) if opening else today
        end = first and _day(
            last[0], today if rank("arguments.days_ahead", last[0]) else first, first
        )
        return (max(first, today), (end - max(first, today)).days + 1) if first and end else None
    rest = "".join(named).split()
    for cut in range(len(rest) + 1):  # The length may stand before the first day, or after it.
        first = _day(" ".join(rest[:cut]), today) if named else today
        days = count(f"{length} {' '.join(rest[cut:])}".strip(), days=1, weeks=7)
        if first and days and not last:
            return first, days
    return None


def _day(words: str, since: date, in_month_of: date | None = None) -> date | None:
    weekday, _, rest = words.partition(" ")
    if ahead := rank("arguments.days_ahead", words):
        return since + timedelta(days=ahead - 1)
    if words in _WEEKDAYS:
        return since + timedelta(days=(_WEEKDAYS[words] - since.weekday() - 1) % 7 + 1)
    words, earliest = rest if weekday in _WEEKDAYS else words, since - _JUST_PASSED
    with suppress(ValueError):  # The calendar has no such day.
        if in_month_of and (alone := re.fullmatch(_DAY, words)):
            return in_month_of.replace(day=int(alone["day"]))
        for found in filter(None, (re.fullmatch(form, words) for form in _DATES)):
            month, day = _MONTHS.get(found["month"]) or int(found["month"]), int(found["day"])
            year = earliest.year + ((month, day) < (earliest.month, earliest.day))
            return date(2000 + int(found["year"] or year) % 100, month, day)
    return None
