"""A move told by what it came to, in planets and pots and without a field's number."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pbem.engine import board
from pbem.engine.board import ON_SMALL_CIRCLE, POTS, START, Field
from pbem.engine.moves import Touch
from pbem.engine.position import Seat
from pbem.engine.turn import Deed
from pbem.i18n import _, all_of, ngettext
from pbem.render.places import place_name
from pbem.render.table import Table


@dataclass(frozen=True, slots=True)
class _Journey:
    """Where one piece stood before the move, and after it."""

    owner: Seat
    origin: Field
    end: Field


def clauses(seat: Seat, deeds: Sequence[Deed], table: Table, reader: Seat | None) -> list[str]:
    """In the past tense and without a subject, so they serve "You" and "Anna" alike."""
    journeys = [each for each in _journeys(seat, deeds) if each.origin != each.end]
    own = [each for each in journeys if each.owner == seat]
    fought = {each.origin for each in journeys if each.owner != seat}
    told = []
    if taken := [each.end for each in own if each.end in POTS.keys() - fought]:
        told.append(
            ngettext(
                "took the pot of %(places)s",
                "took the pots of %(places)s",
                len(taken),
                places=_places(taken),
            )
        )
    for rival in dict.fromkeys(each.owner for each in journeys if each.owner != seat):
        name = None if rival == reader else table[rival].written
        told += _attacks([each for each in journeys if each.owner == rival], name)
    told += [
        _("touched %(stone)s on %(place)s", stone=deed.stone, place=place_name(deed.step.place))
        for deed in deeds
        if isinstance(deed.step, Touch)
    ]
    left = {each.origin for each in own} & POTS.keys() - {each.end for each in own}
    told += [_("left the pot of %(place)s", place=place_name(POTS[pot])) for pot in sorted(left)]
    # Beside a pot, a beam or a touch, the walks are only the way there.
    return told or list(_walks(own))


def _journeys(seat: Seat, deeds: Sequence[Deed]) -> list[_Journey]:
    """Most steps only serve a beam, so each piece is followed to its end. A toucher's is known."""
    came_from: dict[Field, tuple[Seat, Field]] = {}
    gone_home = []
    for deed in deeds:
        step = deed.step
        if isinstance(step, Touch):
            came_from.pop(board.pot(step.place), None)
            continue
        walker = came_from.pop(step.origin, (seat, step.origin))
        if deed.beamed is not None:
            beamed = came_from.pop(step.landing, (deed.beamed, step.landing))
            if step.beam:
                came_from[step.beam] = beamed
            else:
                gone_home.append(_Journey(*beamed, START))
        came_from[step.landing] = walker
    return [_Journey(*start, end) for end, start in sorted(came_from.items())] + gone_home


def _attacks(journeys: list[_Journey], name: str | None) -> Iterator[str]:
    """On one rival's pieces. Without a name, they are the reader's."""
    for each in journeys:
        if each.origin in POTS:
            place = place_name(POTS[each.origin])
            if name is None:
                yield _("knocked you off the pot of %(place)s", place=place)
            else:
                yield _("knocked %(name)s off the pot of %(place)s", name=name, place=place)
    others = [each for each in journeys if each.origin not in POTS]
    if home := [each for each in others if each.end == START]:
        yield _("sent %(pieces)s to the start", pieces=_pieces(len(home), name))
    if beamed := [each for each in others if each.end != START]:
        pieces = _pieces(len(beamed), name)
        if all(each.end in board.WAYS[board.place_of(each.origin)] for each in beamed):
            places = _places(each.origin for each in beamed)
            yield _("beamed %(pieces)s aside at %(places)s", pieces=pieces, places=places)
        else:
            places = _places(each.end for each in beamed)
            yield _("beamed %(pieces)s over to %(places)s", pieces=pieces, places=places)


def _pieces(count: int, name: str | None) -> str:
    if name is None:
        return ngettext("a piece of yours", "%(num)s of your pieces", count)
    return ngettext("a piece of %(name)s's", "%(num)s of %(name)s's pieces", count, name=name)


def _walks(own: list[_Journey]) -> Iterator[str]:
    if near := [each.end for each in own if each.end in ON_SMALL_CIRCLE]:
        yield _("closed in on the pot of %(places)s", places=_places(near))
    elif far := [each.end for each in own if each.end not in (START, *ON_SMALL_CIRCLE)]:
        yield ngettext(
            "moved a piece to the ways of %(places)s",
            "moved pieces to the ways of %(places)s",
            len(far),
            places=_places(far),
        )
    if home := sum(each.end == START for each in own):
        yield ngettext(
            "brought a piece back to the start", "brought %(num)s pieces back to the start", home
        )


def _places(fields: Iterable[Field]) -> str:
    return all_of(map(place_name, sorted(set(map(board.place_of, fields)))))
