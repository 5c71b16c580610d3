"""Checks a sheet against the rules, against itself and against the values that were mailed."""

from datetime import date

from pbem.engine import dice, events
from pbem.engine.board import BOARDS
from pbem.i18n import _, one_of
from pbem.records import replaying
from pbem.records.errors import RecordError, quoted
from pbem.records.fingerprint import fingerprint as fingerprint_of
from pbem.records.record import COLOURS, Record
from pbem.records.sheet import FORMAT, SECOND_ACTS, SECOND_FORMAT, Sheet

_HASH_LENGTH = 64


def verify(
    sheet: Sheet, *, commitment: str | None = None, fingerprint: str | None = None
) -> Record:
    """Raises `RecordError` for the first thing that differs."""
    _check_format(sheet)
    rules = sheet.required("Rules")
    rule_set = rules.value.strip().lower()
    if rule_set not in BOARDS:
        text = _("The rule set “%(name)s” is not known.", name=quoted(rules.value))
        raise RecordError(text, rules.line)
    promised, seed = _dice(sheet, commitment)
    if not sheet.entries:
        raise RecordError(_("The record holds no rolls or moves."), 1)
    log = replaying.replay(sheet.entries, seed, rule_set)
    _check_end(sheet, log, seed)
    _check_fingerprint(sheet, log, fingerprint)

    seats = range(1, 1 + sum(map(_arrivals, log)))
    title = sheet.tags.get("title")
    return Record(
        title=title.value if title else "",
        names=tuple(sheet.required(f"Player{number}").value for number in seats),
        colours=tuple(_colour(sheet, number) for number in seats),
        rule_set=rule_set,
        commitment=promised,
        seed=seed,
        log=log,
        started=_date(sheet, "Started"),
        ended=_date(sheet, "Ended"),
    )


def _check_format(sheet: Sheet) -> None:
    if sheet.required("Format").value.strip().lower() != FORMAT:
        return
    for line, entry in sheet.entries:
        if entry.act in SECOND_ACTS:
            text = _("“%(entry)s” needs the format %(name)s.", entry=entry, name=SECOND_FORMAT)
            raise RecordError(text, line)


def _dice(sheet: Sheet, mailed: str | None) -> tuple[str, str | None]:
    """The commitment and the seed."""
    tag, seed = sheet.required("Commitment"), sheet.word("Seed")
    written = tag.value.strip().lower()
    # Each roll hashes the seed again, and an import stores both.
    for each in filter(None, (tag, seed)):
        if len(each.value.strip()) > _HASH_LENGTH:
            raise RecordError(_("A seed or commitment has at most 64 characters."), each.line)
    if mailed is not None and mailed != written:
        text = _("The commitment is not the one from the mail, so these are other dice.")
        raise RecordError(text, tag.line)
    if seed and dice.commitment(seed.value) != written:
        raise RecordError(_("The seed does not fit the commitment."), seed.line)
    return written, seed.value if seed else None


def _check_end(sheet: Sheet, log: tuple[events.Event, ...], seed: str | None) -> None:
    over, last_line = isinstance(log[-1], events.Ended), sheet.entries[-1][0]
    # Otherwise whoever changed a roll would only have to take the seed out.
    if over and seed is None:
        raise RecordError(_("The game is over, but the record does not give its seed."), last_line)
    if seed is not None and not over:
        text = _("The record gives the seed, but stops before the game is over.")
        raise RecordError(text, last_line)


def _check_fingerprint(sheet: Sheet, log: tuple[events.Event, ...], mailed: str | None) -> None:
    true, written = fingerprint_of(log), sheet.word("Fingerprint")
    if mailed is not None and mailed != true:
        raise RecordError(
            _(
                "Every move is legal, but the fingerprint is not the one from the mail:"
                " the game was not played this way."
            )
        )
    if written and written.value != true:
        text = _("Every move is legal, but they do not give this fingerprint: one was changed.")
        raise RecordError(text, written.line)


def _arrivals(event: events.Event) -> int:
    return event.players if isinstance(event, events.Started) else isinstance(event, events.Joined)


def _colour(sheet: Sheet, number: int) -> int:
    tag = sheet.word(f"Colour{number}")
    if tag is None:
        return (number - 1) % len(COLOURS)
    if tag.value not in COLOURS:
        text = _("“%(text)s” is not %(colours)s.", text=quoted(tag.value), colours=one_of(COLOURS))
        raise RecordError(text, tag.line)
    return COLOURS.index(tag.value)


def _date(sheet: Sheet, name: str) -> date | None:
    tag = sheet.word(name)
    if tag is None:
        return None
    try:
        return date.fromisoformat(tag.value)
    except ValueError:
        text = _("“%(text)s” is not a date like 2027-03-01.", text=quoted(tag.value))
        raise RecordError(text, tag.line) from None
