"""A game's log told in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pbem.engine import events
from pbem.engine.board import POTS, Place
from pbem.engine.dice import Roll
from pbem.engine.events import Ending, Purpose
from pbem.engine.moves import Walk
from pbem.engine.position import Seat
from pbem.engine.stones import STONES
from pbem.engine.turn import Deed
from pbem.i18n import _, all_of, ngettext
from pbem.render.places import place_name
from pbem.render.sentences import move_story, verdict
from pbem.render.table import Table


@dataclass(frozen=True, slots=True)
class Line:
    seat: Seat | None
    text: str
    notation: str = ""
    """The small print: the roll, and the move."""
    spoken: bool = False


def tell(log: Iterable[events.Event], table: Table, reader: Seat | None = None) -> list[Line]:
    """A roll is told with what came of it, so the one still to be played is left out."""
    lines: list[Line] = []
    roll = ""
    contest: list[events.Rolled] = []

    def add(seat: Seat, deeds: str, notation: str = "", then: str = "") -> None:
        text = f"{_sentence(seat, [deeds], table, reader)} {then}".strip()
        lines.append(Line(seat, text, notation))

    for event in log:
        match event:
            case events.Started(beginner=int(seat)):
                add(seat, _("got the first move by arrangement"))
            case events.Rolled(purpose=Purpose.BEGINNER):
                contest.append(event)
            case events.Rolled():
                roll = numbers(event.roll)
            case events.StonesPlaced():
                sums = ", ".join(f"{table[each.seat].written} {sum(each.roll)}" for each in contest)
                if contest:
                    add(event.beginner, _("rolled highest (%(sums)s)", sums=sums))
                lines.append(Line(None, _appeared(event)))
            case events.StoneMoved():
                add(event.seat, _("rolled a double"), roll, then=_stone_moved(event))
            case events.Moved():
                small_print = ": ".join(filter(None, (roll, str(event.move))))
                lines.append(
                    Line(event.seat, describe(event.seat, event.deeds, table, reader), small_print)
                )
            case events.Cleared():
                for answer in event.answers:
                    add(
                        answer.seat, _answer(answer, event.place), " ".join(map(str, answer.fields))
                    )
            case events.Joined():
                add(event.seat, _("joined the table"))
            case events.Resigned():
                add(event.seat, _("resigned the game"))
            case events.Ended():
                lines.append(Line(event.winner, result(event, table)))
    return lines


def describe(seat: Seat, deeds: Sequence[Deed], table: Table, reader: Seat | None = None) -> str:
    nothing = _("moved back and forth") if deeds else _("passed")
    return _sentence(
        seat, move_story.clauses(seat, deeds, table, reader) or [nothing], table, reader
    )


def headline(log: Sequence[events.Event], table: Table, reader: Seat) -> str | None:
    """For a subject: the latest card that a rival won, or else pot that the reader lost."""
    deeds = [
        (table[event.seat].written, deed)
        for event in reversed(log)
        if isinstance(event, events.Moved) and event.seat != reader
        for deed in event.deeds
    ]
    for name, deed in deeds:
        if deed.stone:
            return _("%(name)s touched %(stone)s", name=name, stone=deed.stone)
    for name, deed in deeds:
        if deed.beamed == reader and isinstance(deed.step, Walk) and deed.step.landing in POTS:
            return _("%(name)s took your pot", name=name)
    return None


def result(end: events.Ended, table: Table) -> str:
    if end.ending is Ending.CALLED:
        return f"{verdict.result(end, table)} {verdict.chances(end, table)}"
    if end.winner is None:
        return _("The game was closed without a winner.")
    name = table[end.winner].written
    if end.ending is Ending.LAST_LEFT:
        return _("%(name)s is the last one left, and wins.", name=name)
    return _("%(name)s holds all three cards and wins.", name=name)


def numbers(roll: Roll) -> str:
    return " ".join(map(str, roll))


def _sentence(seat: Seat, clauses: list[str], table: Table, reader: Seat | None) -> str:
    if seat == reader:
        return _("You %(deeds)s.", deeds=all_of(clauses))
    return _("%(name)s %(deeds)s.", name=table[seat].written, deeds=all_of(clauses))


def _appeared(placed: events.StonesPlaced) -> str:
    stones = all_of(
        _("%(stone)s on %(place)s", stone=stone, place=place_name(place))
        for stone, place in zip(STONES, placed.places, strict=True)
    )
    return _("The stones appeared: %(stones)s.", stones=stones)


def _stone_moved(moved: events.StoneMoved) -> str:
    facts = {"stone": moved.stone, "place": place_name(moved.place)}
    if moved.origin == moved.place:
        return _("%(stone)s stayed on %(place)s.", **facts)
    if moved.ousted:
        return _(
            "%(stone)s went to %(place)s, and %(ousted)s to the start.",
            ousted=moved.ousted,
            **facts,
        )
    return _("%(stone)s went to %(place)s.", **facts)


def _answer(answer: events.Answered, place: Place) -> str:
    if not answer.fields:
        return _("stayed on the ways of %(place)s", place=place_name(place))
    return ngettext(
        "sent a piece home from %(place)s",
        "sent %(num)s pieces home from %(place)s",
        len(answer.fields),
        place=place_name(place),
    )
