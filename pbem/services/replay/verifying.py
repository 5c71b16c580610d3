"""Checks a record that somebody brings, and says what that proves. It needs no database."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pbem.engine import events
from pbem.engine.errors import IllegalStepError
from pbem.i18n import _, ngettext
from pbem.records import entries, reading, verification
from pbem.records.errors import RecordError, quoted
from pbem.records.record import Record
from pbem.render.sentences import narration, refusals
from pbem.render.table import Sitter, Table
from pbem.services.base.errors import RefusedError


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that was checked, or else why it could not be."""

    checked: bool
    text: str


@dataclass(frozen=True, slots=True)
class Verdict:
    record: Record
    findings: tuple[Finding, ...]

    @property
    def table(self) -> Table:
        """By their seats, since nothing that was checked ties a name to one."""
        return _by_seat(self.record)


def check(data: bytes, commitment: str | None = None, fingerprint: str | None = None) -> Verdict:
    """Raises `RefusedError` with the first thing that differs."""
    commitment, fingerprint = _digest(commitment), _digest(fingerprint)
    try:
        sheet = reading.read(data)
        record = verification.verify(sheet, commitment=commitment, fingerprint=fingerprint)
    except RecordError as error:
        raise RefusedError(_explained(error)) from error
    findings = [_moves(record), _rolls(record), *_given_beginner(record), *_called(record)]
    if record.end:
        findings += [_commitment(commitment), _fingerprint(fingerprint)]
    elif commitment or fingerprint:
        findings.append(Finding(False, _("Without the seed, the values you gave prove nothing.")))
    return Verdict(record, (*findings, _names(), _the_rest()))


def _by_seat(record: Record) -> Table:
    colours = enumerate(record.colours)
    return tuple(Sitter(entries.seat_name(seat), colour) for seat, colour in colours)


def _digest(typed: str | None) -> str | None:
    if typed is None:
        return None
    # A mail program may have broken it across lines.
    digest = "".join(typed.split()).lower().rstrip(".")
    if not re.fullmatch("[0-9a-f]{64}", digest):
        raise RefusedError(
            _(
                "“%(text)s” is no commitment or fingerprint: those have 64 characters,"
                " 0 to 9 and a to f.",
                text=quoted(typed),
            )
        )
    return digest


def _explained(error: RecordError) -> str:
    if error.cause is None:
        return str(error)
    # Players are called as in the line that is quoted.
    owner = error.cause.fault.owner if isinstance(error.cause, IllegalStepError) else None
    table = tuple(Sitter(entries.seat_name(seat), 0) for seat in range((owner or 0) + 1))
    return f"{error} {refusals.explain(error.cause, table)}"


def _moves(record: Record) -> Finding:
    count = sum(isinstance(event, events.Moved) for event in record.log)
    text = ngettext("%(num)s move follows the rules.", "%(num)s moves follow the rules.", count)
    return Finding(True, text)


def _rolls(record: Record) -> Finding:
    if record.seed is None:
        text = _(
            "The game is still running, or the record was cut short."
            " It has no seed, so its rolls are not checked."
        )
        return Finding(False, text)
    return Finding(
        True, _("All %(count)s rolls are those that the seed gives.", count=record.rolls)
    )


def _given_beginner(record: Record) -> Iterator[Finding]:
    started = record.log[0]
    if isinstance(started, events.Started) and started.beginner is not None:
        text = _(
            "%(seat)s got the first move by arrangement, so no roll shows who was to begin.",
            seat=entries.seat_name(started.beginner),
        )
        yield Finding(False, text)


def _called(record: Record) -> Iterator[Finding]:
    if record.end and record.end.ending is events.Ending.CALLED:
        result = narration.result(record.end, _by_seat(record))
        yield Finding(True, _("The result follows from the chances in the record.") + " " + result)
        text = _(
            "The chances themselves are the judge's estimate, which no replay can prove."
            " The fingerprint from the last mail shows whether they were changed."
        )
        yield Finding(False, text)


def _commitment(given: str | None) -> Finding:
    if given:
        return Finding(True, _("The seed fits the commitment that you gave."))
    return Finding(False, _("Give the commitment from the first mail to rule out other dice."))


def _fingerprint(given: str | None) -> Finding:
    if given:
        return Finding(True, _("All moves and the result fit the fingerprint that you gave."))
    text = _("Give the fingerprint from the last mail to rule out other moves or another winner.")
    return Finding(False, text)


def _names() -> Finding:
    text = _(
        "The names are not checked: anybody can swap them in a record."
        " The last mail lists the players in the order of their seats, P1 first."
    )
    return Finding(False, text)


def _the_rest() -> Finding:
    text = _(
        "Nor are the title, days, colours, comments and any other additions."
        " A record does not say which moves a computer or the clock made for a player."
    )
    return Finding(False, text)
