"""What may follow the word of a command: players, switches, numbers and days."""

import re
from collections.abc import Callable, Mapping

from babel.dates import get_day_names, get_month_names

from pbem import vocabulary
from pbem.inbound.grammar.commands import Command, Verb
from pbem.vocabulary import pattern

Arguments = tuple[str, ...]


def _word(key: str) -> str:
    return pattern(f"arguments.{key}")


def ranked(key: str) -> list[str]:
    """The patterns of an entry that counts upwards: the first for 1, the second for 2."""
    lists = vocabulary.phrases(f"arguments.{key}")
    ranks = range(max(map(len, lists)))
    return ["|".join(ways[rank] for ways in lists if rank < len(ways)) for rank in ranks]


def rank_of(word: str, ranks: list[str]) -> int:
    return next((rank for rank, ways in enumerate(ranks, 1) if re.fullmatch(ways, word)), 0)


def _calendar_names(names: Callable[..., Mapping[int, str]]) -> list[str]:
    widths = ("wide", "abbreviated")
    tables = [names(width, locale=code) for code in vocabulary.LANGUAGES for width in widths]
    return ["|".join(t[key].lower().rstrip(".") for t in tables) for key in sorted(tables[0])]


_NUMBERS, _DAYS_AHEAD = ranked("numbers"), ranked("days_ahead")
_MONTHS, _WEEKDAYS = _calendar_names(get_month_names), _calendar_names(get_day_names)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
DAYS_AHEAD = ("today", "tomorrow", "overmorrow")

_PLAYER = re.compile(r"[\w.+%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}|bot(?::[a-z]{1,20})?")
_NAMED_ADDRESS = re.compile(r"(?<!\S)(?:[^\s<>@:]+ ){0,3}<([^\s<>]+)>")
_FIELDS = r"((?:,? [0-9]{3}){1,9})"
# 3/4 is March to some and April to others, so it is no date.
_DATES = (
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
    r"(?:[^\W\d]+ )?(?P<day>\d\d?)\. ?(?P<month>\d\d?)(?:\. ?(?P<year>\d{4}|\d\d)?)?",
    r"(?:[^\W\d]+ )?(?P<day>\d\d?)(?:\.|[a-z]{2})? ?(?P<month>[^\W\d]{3,})\.?(?: (?P<year>\d{4}))?",
    r"(?:[^\W\d]+ )?(?P<month>[^\W\d]{3,})\.? (?P<day>\d\d?)(?:[a-z]{2})?(?: (?P<year>\d{4}))?",
)


def players(words: str) -> Arguments | None:
    """The addresses and computer players in a list of them, or None if it holds anything else."""
    names = _NAMED_ADDRESS.sub(r" \1 ", words.replace(",", " ")).split()
    names = [name for name in names if not re.fullmatch(_word("with"), name)]
    return tuple(names) if all(map(_PLAYER.fullmatch, names)) else None


def _nothing(words: str) -> Arguments | None:
    return None if words else ()


def _one_of(*keys: str) -> Callable[[str], Arguments | None]:
    return lambda words: next(((k,) for k in keys if re.fullmatch(f"{k}|{_word(k)}", words)), None)


def _count(words: str, **worths: int) -> Arguments | None:
    """A number in digits or words, times the worth of its unit; "off" is 0."""
    if re.fullmatch(_word("off"), words):
        return ("0",)
    number, _, unit = re.sub(f"^{_word('for')} ", "", words).partition(" ")
    count = int(number) if re.fullmatch("[0-9]{1,3}", number) else rank_of(number, _NUMBERS) or None
    if unit and re.fullmatch(_word("a"), number):
        count = 1
    worth = next((n for key, n in worths.items() if re.fullmatch(f"{_word(key)}|", unit)), None)
    return (str(count * worth),) if count is not None and worth else _nothing(words)


def _clearing_order(words: str) -> Arguments | None:
    home, everything = pattern("notation.home"), pattern("notation.all")
    if chosen := re.fullmatch(f"{home}(?: {everything}|{_FIELDS})?", words):
        return ("home", *re.findall("[0-9]+", chosen[1] or ""))
    return ("keep",) if re.fullmatch(pattern("notation.keep"), words) else _one_of("ask")(words)


def _day(words: str) -> str | None:
    """As "tomorrow", "mon", "10-mar" or "10-mar-2027". The year depends on when it is read."""
    words = " ".join(re.sub(f"{_word('before_date')}|,", " ", words).split())
    for names, ranks in (DAYS_AHEAD, _DAYS_AHEAD), (WEEKDAYS, _WEEKDAYS):
        if rank := rank_of(words, ranks):
            return names[rank - 1]
    for date in filter(None, (re.fullmatch(form, words) for form in _DATES)):
        month = int(date["month"]) if date["month"].isdecimal() else rank_of(date["month"], _MONTHS)
        if 1 <= month <= len(MONTHS):
            year = f"-20{int(date['year']) % 100:02}" if date["year"] else ""
            return f"{int(date['day'])}-{MONTHS[month - 1]}{year}"
    return None


def _vacation(words: str) -> Arguments | None:
    """A number of days or a last day, and maybe a first one."""
    if (days := _count(words, days=1, weeks=7)) is not None:
        return days
    # A dash means "until", but not within 2027-03-10.
    words = re.sub(r"(\d{4}-\d\d-\d\d)|-", lambda found: found[1] or " until ", words)
    head, *last = (part.strip(" ,") for part in re.split(_word("until"), words, maxsplit=1))
    before, *after = (part.strip(" ,") for part in re.split(_word("from"), head, maxsplit=1))
    if last:
        first, end = "".join(after) or before or "today", _day(last[0])
        if end and re.fullmatch(r"(?:\D* )?\d\d?(?:\.|[a-z]{2})?", first):  # "10 to 20 March"
            first += " " + " ".join(end.split("-")[1:])
        elif re.fullmatch(r"\d\d?(?:[a-z]{2})?", last[0]) and (start := _day(first)):
            end = _day(f"{last[0]} {' '.join(start.split('-')[1:])}")  # "March 10 to 20"
        start = None if before and after else _day(first)
        return ("from", start, "until", end) if start and end else None
    rest = "".join(after).split()
    for cut in range(len(rest), 0, -1):  # The length may stand before the first day, or after it.
        start = _day(" ".join(rest[:cut]))
        days = _count(f"{before} {' '.join(rest[cut:])}".strip(), days=1, weeks=7)
        if start and days:
            return (*days, "from", start)
    return None


_READERS: dict[Verb, Callable[[str], Arguments | None]] = {
    Verb.NEW: players,
    Verb.INVITE: players,
    Verb.LANGUAGE: _one_of(*vocabulary.LANGUAGES),
    Verb.RECEIPTS: _one_of("on", "off"),
    Verb.VACATION: _vacation,
    Verb.HOLD: lambda words: _count(words, turns=1),
    Verb.CLEARINGS: _clearing_order,
}
_VERBS = [
    (verb, code, re.compile(pattern(f"commands.{verb.name.lower()}", language=code) + r"(?!\d):?"))
    for verb in Verb
    for code in sorted(vocabulary.LANGUAGES, key=lambda code: code != "en")
    if verb is not Verb.SAY
]
_MOST_ARGUMENTS = 400


def command_at(words: str, at: int) -> tuple[Command, int] | None:
    """The longest command that begins here, and where it ends."""
    found = []
    for verb, code, regex in _VERBS:
        if match := regex.match(words, at):
            rest = words[match.end() :][:_MOST_ARGUMENTS]
            for gap in re.finditer(r"[ ,()?]|$", rest):
                arguments = _READERS.get(verb, _nothing)(rest[: gap.start()].strip())
                if arguments is not None:
                    command = Command(verb, arguments, None if code == "en" else code)
                    found.append((command, match.end() + gap.start()))
    return max(found, key=lambda each: each[1], default=None)
