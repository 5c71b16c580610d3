"""The standings and the games as CSV, as a spreadsheet in the reader's language expects it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from babel.dates import get_month_names

from pbem.i18n import LANGUAGES, _, current_language
from pbem.mail.addresses import Addresses
from pbem.services.base.site import Transaction
from pbem.services.tournaments import meetings, ranking, tables, wording
from pbem.services.tournaments.meetings import Meeting
from pbem.store.tournaments import Settled, Tournament

_MONTHS = "|".join(
    f"{name}|{name[:3]}|{name[:4]}"
    for language in LANGUAGES
    for name in get_month_names("wide", locale=language).values()
)
# What would be taken for a formula, a number, a date or a truth value.
_NO_TEXT = re.compile(rf"(?i)[\W\d]|(?:{_MONTHS}|mrz)\W*\d|(?:true|false|wahr|falsch)$")
# A spreadsheet that expects the other separator would begin a cell here.
_INNER_FORMULA = re.compile(r'(?<=[,;\t])(?=[ "]*[=+\-@])')


def standings(tx: Transaction, tournament: Tournament) -> bytes:
    tie_breaks = [_(wording.TIE_BREAKS[each]) for each in ranking.tie_breaks(tournament)]
    head = [_("Section"), _("Rank"), _("Player"), _("Points"), _("Games"), _("Wins")]
    lines = (
        [
            section.name,
            row.rank,
            text(row.person.name),
            tables.number(row.points),
            row.games,
            row.wins,
            *map(tables.number, row.tie_breaks or [0] * len(tie_breaks)),
            None if row.luck is None else tables.number(round(100 * row.luck, 1)),
            row.note,
        ]
        for section in tables.sections(tx, tournament)
        for row in tables.rows(tx, tournament, section)
    )
    return _file([*head, *tie_breaks, _("Luck"), _("Remark")], lines)


def games(tx: Transaction, tournament: Tournament) -> bytes:
    """A line for each table so far, with its players in order of play."""
    links, size = Addresses(tx.site.settings), tournament.table_size
    seats = [f"{each} {n}" for n in range(1, size + 1) for each in (_("Player"), _("Points"))]
    lines = (
        [
            each.round,
            wording.section(tournament, each.section),
            *_seats(each, size),
            _how(each),
            each.game_id and links.game(each.game_id),
        ]
        for each in meetings.so_far(tx, tournament)
    )
    return _file([_("Round"), _("Section"), *seats, _("Remark"), _("Link")], lines)


def text(written: str) -> str:
    """Quotes do not keep a cell as text, but an apostrophe before it does."""
    return "'" * bool(_NO_TEXT.match(written)) + _INNER_FORMULA.sub("'", written)


def _seats(meeting: Meeting, size: int) -> Iterator[str]:
    for person in meeting.people:
        yield text(person.name)
        yield tables.number(meeting.points(person.id)) if meeting.settled else ""
    yield from [""] * 2 * (size - len(meeting.people))


def _how(meeting: Meeting) -> str:
    if meeting.corrected:
        return _("corrected by the organiser")
    return {
        None: _("running"),
        Settled.PLAYED: "",
        Settled.CALLED: _("called by the judge"),
        Settled.UNPLAYED: _("not played"),
    }[meeting.settled]


def _file(head: Sequence[str], lines: Iterable[Sequence[object]]) -> bytes:
    """Excel needs the byte order mark, and a semicolon where the comma marks decimals."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if current_language() == "de" else ",")
    writer.writerow(head)
    writer.writerows(lines)
    return file.getvalue().encode("utf-8-sig")
