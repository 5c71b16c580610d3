"""A game's log told in words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pbem.engine import board, events
from pbem.engine.board import START, Field
from pbem.engine.dice import Roll
from pbem.engine.events import Ending, Purpose
from pbem.engine.moves import Touch, Walk
from pbem.engine.position import Seat
from pbem.engine.stones import STONES
from pbem.engine.turn import Deed
from pbem.i18n import _, all_of
from pbem.render.places import place_name, planet
from pbem.render.scene import Table


@dataclass(frozen=True, slots=True)
class Line:
    seat: Seat | None
    text: str
    notation: str = ""


def tell(log: Iterable[events.Event], table: Table) -> list[Line]:
    """A roll is told with what came of it, so the one still to be played is left out."""
    lines: list[Line] = []
    roll: Roll | None = None
    contest: list[events.Rolled] = []
    for event in log:
        match event:
            case events.Rolled(purpose=Purpose.BEGINNER):
                contest.append(event)
            case events.Rolled():
                roll = event.roll
            case events.StonesPlaced():
                lines += _opening(event, contest, table)
            case events.StoneMoved():
                lines.append(Line(event.seat, _double(event, roll, table)))
            case events.Moved():
                text = describe(event.seat, event.deeds, table, roll)
                lines.append(Line(event.seat, text, str(event.move) if event.deeds else ""))
            case events.Cleared():
                lines += [Line(each.seat, _answer(each, event, table)) for each in event.answers]
            case events.Joined():
                lines.append(Line(event.seat, _("%(name)s joined.", name=table[event.seat].name)))
            case events.Resigned():
                lines.append(Line(event.seat, _("%(name)s resigned.", name=table[event.seat].name)))
            case events.Ended():
                lines.append(Line(event.winner, result(event, table)))
    return lines


def describe(seat: Seat, deeds: Iterable[Deed], table: Table, roll: Roll | None = None) -> str:
    clauses = [clause for deed in deeds for clause in _clauses(seat, deed, table)] or [_("passed")]
    if roll:
        clauses.insert(0, _("rolled %(roll)s", roll=numbers(roll)))
    return f"{table[seat].name} {all_of(clauses)}."


def result(end: events.Ended, table: Table) -> str:
    if end.winner is None:
        return _("The game was closed without a winner.")
    name = table[end.winner].name
    if end.ending is Ending.LAST_LEFT:
        return _("%(name)s is the last one left, and wins.", name=name)
    return _("%(name)s holds all three cards and wins.", name=name)


def numbers(roll: Roll) -> str:
    return " ".join(map(str, roll))


def _opening(
    placed: events.StonesPlaced, contest: list[events.Rolled], table: Table
) -> Iterator[Line]:
    name = table[placed.beginner].name
    sums = ", ".join(f"{table[rolled.seat].name} {sum(rolled.roll)}" for rolled in contest)
    yield Line(
        placed.beginner, _("%(name)s rolled highest and begins (%(sums)s).", name=name, sums=sums)
    )
    stones = all_of(
        _("%(stone)s on %(place)s", stone=stone, place=place_name(place))
        for stone, place in zip(STONES, placed.places, strict=True)
    )
    yield Line(None, _("The stones appeared: %(stones)s.", stones=stones))


def _double(moved: events.StoneMoved, roll: Roll | None, table: Table) -> str:
    facts = {
        "name": table[moved.seat].name,
        "roll": numbers(roll) if roll else "",
        "stone": moved.stone,
        "place": place_name(moved.place),
    }
    if moved.origin == moved.place:
        return _("%(name)s rolled a double, %(roll)s: %(stone)s stayed on %(place)s.", **facts)
    text = _("%(name)s rolled a double, %(roll)s: %(stone)s went to %(place)s.", **facts)
    if moved.ousted:
        text += " " + _("That sent %(stone)s to the start.", stone=moved.ousted)
    return text


def _answer(answer: events.Answered, cleared: events.Cleared, table: Table) -> str:
    name, place = table[answer.seat].name, place_name(cleared.place)
    if not answer.fields:
        return _("%(name)s stayed on the ways of %(place)s.", name=name, place=place)
    return _(
        "%(name)s cleared %(fields)s from the ways of %(place)s.",
        name=name,
        fields=all_of(answer.fields),
        place=place,
    )


def _clauses(seat: Seat, deed: Deed, table: Table) -> Iterator[str]:
    step = deed.step
    if isinstance(step, Touch):
        yield _("touched %(stone)s on %(place)s", stone=deed.stone, place=place_name(step.place))
        return
    if step.origin == START:
        yield _("entered a piece to %(field)s", field=_field(step.landing))
    else:
        yield _(
            "walked from %(origin)s to %(field)s", origin=step.origin, field=_field(step.landing)
        )
    if deed.beamed is not None:
        yield _beam(step, None if deed.beamed == seat else table[deed.beamed].name)


def _beam(step: Walk, rival: str | None) -> str:
    piece = _("their own piece") if rival is None else _("%(name)s's piece", name=rival)
    if not step.beam:
        return _("beamed %(piece)s from there to the start", piece=piece)
    return _("beamed %(piece)s from there to %(field)s", piece=piece, field=_field(step.beam))


def _field(field: Field) -> str:
    if field in board.POTS:
        return _("%(field)s (the pot of %(planet)s)", field=field, planet=planet(board.POTS[field]))
    return str(field)
