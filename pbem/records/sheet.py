"""What both formats hold: tags and entries, as they were written and not yet checked."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from pbem.engine import notation
from pbem.engine.board import BOARDS, CLASSIC, Board
from pbem.engine.errors import MalformedError
from pbem.i18n import _, all_of
from pbem.records.entries import Act, Entry
from pbem.records.errors import RecordError, quoted

FORMAT = "stein-der-weisen/1"
# Written only where a game needs it, so that older programs still read every other record.
SECOND_FORMAT = "stein-der-weisen/2"
SECOND_ACTS = (Act.BEGINS, Act.CALLED, Act.SHARES)
# Far beyond any real game, and few enough to replay while somebody waits.
MOST_ENTRIES = 20_000
MOST_ROLLS_IN_A_ROW = 100
# With all who have resigned. A table on the site takes no more.
MOST_SEATS = 60

_ENTRY = re.compile(r"(?:p([1-9][0-9]{0,2}) )?([a-z]+)(?: (.*))?")
_VALUES = {
    Act.START: "[0-9]",
    Act.ROLLS: "[0-9] [0-9] [0-9]",
    Act.MOVES: ".+",
    Act.ANSWERS: ".+",
    Act.CALLED: "[0-9]{1,3}( [0-9]{1,3})+",
}


@dataclass(frozen=True, slots=True)
class Tag:
    line: int
    value: str


@dataclass(slots=True)
class Sheet:
    """Tags go by their name in lower case, and each entry comes with its line."""

    tags: dict[str, Tag] = field(default_factory=dict)
    entries: list[tuple[int, Entry]] = field(default_factory=list)
    _rolls_in_a_row: int = 0
    _seats: int = 0

    def add_tag(self, line: int, name: str, value: str) -> None:
        if name.lower() in self.tags:
            raise RecordError(_("“%(name)s” is given twice.", name=quoted(name)), line)
        if re.search("[\ud800-\udfff]", value):
            raise RecordError(_("“%(name)s” holds half a character.", name=quoted(name)), line)
        # Refused at once, since the lines of a later version might not be understood.
        if name.lower() == "format" and value.strip().lower() not in (FORMAT, SECOND_FORMAT):
            text = _(
                "The format “%(found)s” is not known. This program reads %(known)s.",
                found=quoted(value),
                known=all_of([FORMAT, SECOND_FORMAT]),
            )
            raise RecordError(text, line)
        self.tags[name.lower()] = Tag(line, value)

    def add_entry(self, line: int, text: str) -> None:
        if len(self.entries) >= MOST_ENTRIES:
            raise too_long(line)
        rules = self.word("Rules")
        try:
            entry = _entry(text, BOARDS.get(rules.value, CLASSIC) if rules else CLASSIC)
        except MalformedError as error:
            unread = _("“%(text)s” cannot be read.", text=quoted(text))
            raise RecordError(unread, line, error) from None
        if entry is None:
            text = _(
                "“%(text)s” is no line of a record. Lines look like %(example)s.",
                text=quoted(text),
                example="P1 rolls 1 3 6",
            )
            raise RecordError(text, line)
        self._count(line, entry)
        self.entries.append((line, entry))

    def _count(self, line: int, entry: Entry) -> None:
        self._rolls_in_a_row = self._rolls_in_a_row + 1 if entry.act is Act.ROLLS else 0
        self._seats += entry.value if isinstance(entry.value, int) else entry.act is Act.JOINS
        if self._rolls_in_a_row > MOST_ROLLS_IN_A_ROW:
            text = _("A record has at most %(limit)s rolls in a row.", limit=MOST_ROLLS_IN_A_ROW)
            raise RecordError(text, line)
        if self._seats > MOST_SEATS:
            raise RecordError(_("A record has at most %(limit)s seats.", limit=MOST_SEATS), line)

    def required(self, name: str) -> Tag:
        if name.lower() not in self.tags:
            raise RecordError(_("The record does not give its “%(name)s”.", name=name), 1)
        return self.tags[name.lower()]

    def word(self, name: str) -> Tag | None:
        """A tag in which letter case and spaces mean nothing."""
        tag = self.tags.get(name.lower())
        return tag and Tag(tag.line, tag.value.strip().lower())


def format_for(entries: Iterable[Entry]) -> str:
    """The oldest that can hold them."""
    return SECOND_FORMAT if any(entry.act in SECOND_ACTS for entry in entries) else FORMAT


def too_long(line: int) -> RecordError:
    text = _("A record has at most %(limit)s rolls and actions.", limit=MOST_ENTRIES)
    return RecordError(text, line)


def _entry(text: str, board: Board) -> Entry | None:
    match = _ENTRY.fullmatch(notation.tidy(text)) if len(text) <= notation.MAX_LENGTH else None
    if not match or match[2] not in list(Act):
        return None
    seat, act, words = int(match[1]) - 1 if match[1] else None, Act(match[2]), match[3] or ""
    if (seat is None) != (act in (Act.START, Act.CLOSED, Act.CALLED)):
        return None
    if not re.fullmatch(_VALUES.get(act, ""), words):
        return None
    if act is Act.START:
        return Entry(seat, act, int(words))
    if act in (Act.ROLLS, Act.CALLED):
        return Entry(seat, act, tuple(map(int, words.split())))
    return Entry(seat, act, str(notation.read(words, board)) if words else None)
