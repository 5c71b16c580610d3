"""A game's log told in words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pbem.engine import board, events
from pbem.engine.board import START, Field
from pbem.engine.dice import Roll
from pbem.engine.events import Ending, Purpose
from pbem.engine.moves import Touch, Walk
from pbem.engine.position import Seat
from pbem.engine.stones import STONES
from pbem.engine.turn import Deed
from pbem.i18n import _, all_of, ngettext
from pbem.render.places import place_name, planet
from pbem.render.table import Table


@dataclass(frozen=True, slots=True)
class Line:
    seat: Seat | None
    text: str
    notation: str = ""
    spoken: bool = False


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


def describe(seat: Seat, deeds: Sequence[Deed], table: Table, roll: Roll | None = None) -> str:
    clauses = list(_clauses(seat, deeds, table))
    if not clauses:
        clauses = [_("moved back and forth") if deeds else _("passed")]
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


def _clauses(seat: Seat, deeds: Sequence[Deed], table: Table) -> Iterator[str]:
    """What a move came to, not each step of it: most steps only serve a beam."""
    journeys = _own_journeys(seat, deeds)
    if entered := [_field(end) for origin, end in journeys if origin == START and end != START]:
        yield ngettext(
            "brought a piece to %(fields)s",
            "brought pieces to %(fields)s",
            len(entered),
            fields=all_of(entered),
        )
    on_board = [journey for journey in journeys if START not in journey]
    if walked := [_leg(origin, end) for origin, end in on_board if origin != end]:
        yield _("went %(legs)s", legs=all_of(walked))
    for origin in (origin for origin, end in journeys if origin != START and end == START):
        yield _("sent their own piece on %(origin)s to the start", origin=origin)

    beamed: dict[Seat, list[str]] = {}
    for deed in deeds:
        if isinstance(deed.step, Walk) and deed.beamed is not None and deed.beamed != seat:
            beamed.setdefault(deed.beamed, []).append(
                _leg(deed.step.landing, deed.step.beam or START)
            )
    for rival, legs in beamed.items():
        yield ngettext(
            "beamed %(name)s's piece %(legs)s",
            "beamed %(name)s's pieces %(legs)s",
            len(legs),
            name=table[rival].name,
            legs=all_of(legs),
        )
    for deed in deeds:
        if isinstance(deed.step, Touch):
            place = place_name(deed.step.place)
            yield _("touched %(stone)s on %(place)s", stone=deed.stone, place=place)


def _leg(origin: Field, end: Field) -> str:
    if end == START:
        return _("from %(origin)s to the start", origin=_field(origin))
    return _("from %(origin)s to %(field)s", origin=_field(origin), field=_field(end))


def _own_journeys(seat: Seat, deeds: Sequence[Deed]) -> list[tuple[Field, Field]]:
    """Where each of the mover's pieces came from and ended. One that touches ends on the pot."""
    came_from: dict[Field, Field] = {}
    finished = []
    for deed in deeds:
        step = deed.step
        if isinstance(step, Touch):
            pot = board.pot(step.place)
            finished.append((came_from.pop(pot, pot), pot))
            continue
        walker = came_from.pop(step.origin, step.origin)
        if deed.beamed == seat:
            beamed = came_from.pop(step.landing, step.landing)
            if step.beam:
                came_from[step.beam] = beamed
            else:
                finished.append((beamed, START))
        came_from[step.landing] = walker
    return [(origin, end) for end, origin in sorted(came_from.items())] + finished


def _field(field: Field) -> str:
    if field in board.POTS:
        return _("%(field)s (the pot of %(planet)s)", field=field, planet=planet(board.POTS[field]))
    return str(field)
