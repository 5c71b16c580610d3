"""The standings cut into pages, so that a large field costs no more to show than a small one."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.services.base.site import Transaction
from pbem.services.tournaments import tables
from pbem.services.tournaments.tables import Row, Section
from pbem.store.tournaments import Line, Participant, Tournament

LINES = 20

Part = tuple[Section, range]


@dataclass(frozen=True, slots=True)
class Sheet:
    number: int
    labels: Sequence[str]
    """Of all pages: their ranks, or else their sections."""
    tables: Sequence[tuple[Section, Sequence[Row]]]


def of(
    tx: Transaction,
    tournament: Tournament,
    own: Participant | None,
    number: int | None,
    lines: int = LINES,
) -> Sheet:
    """Each page has the line of `own`. Without a number, it is the first of their section."""
    sections = tables.sections(tx, tournament)
    pages = _cut(sections, lines)
    line = tables.line_of(tx, own.id) if own else None
    number = min(number or _first_with(pages, line), len(pages))
    shown = {section: list(ranks) for section, ranks in pages[number - 1]}
    if line:
        home = next(each for each in sections if each.number == line.section)
        shown.setdefault(home, []).append(line.rank)
    return Sheet(
        number,
        [_label(page) for page in pages if page],
        [(section, tables.rows(tx, tournament, section, at)) for section, at in shown.items()],
    )


def _cut(sections: Sequence[Section], lines: int) -> list[list[Part]]:
    """A section is cut only if no page could hold it."""
    pages: list[list[Part]] = [[]]
    for section in sections:
        for first in range(1, section.size + 1, lines):
            ranks = range(first, min(first + lines, section.size + 1))
            if sum(len(taken) for _section, taken in pages[-1]) + len(ranks) > lines:
                pages.append([])
            pages[-1].append((section, ranks))
    return pages


def _first_with(pages: Sequence[Sequence[Part]], line: Line | None) -> int:
    for number, page in enumerate(pages, 1):
        if line and any(section.number == line.section for section, _ranks in page):
            return number
    return 1


def _label(page: Sequence[Part]) -> str:
    (first, ranks), (last, _ranks) = page[0], page[-1]
    if first is not last:
        return f"{first.name} – {last.name}"
    return first.name or "–".join(map(str, dict.fromkeys((ranks[0], ranks[-1]))))
