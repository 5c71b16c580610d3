"""The points of the board that a script can mark or move things to.

A landmark goes by its notation: a field's number, `S`, or `T3` for where a stone lies on place 3.
"""

from dataclasses import dataclass

from pbem.engine import board
from pbem.engine.board import START, Field, Place
from pbem.engine.moves import Touch, field_name
from pbem.i18n import _
from pbem.render.pictures import geometry
from pbem.render.places import place_name, planet


@dataclass(frozen=True, slots=True)
class Landmark:
    x: float
    y: float
    radius: float
    name: str


def everywhere() -> dict[str, Landmark]:
    found = {}
    for field, centre in geometry.CENTRES.items():
        radius = geometry.START_RADIUS if field == START else geometry.FIELD_RADIUS
        found[field_name(field)] = Landmark(*centre, radius, name(field))
    for place in board.PLACES:
        found[of_stone(place)] = Landmark(
            *geometry.spot(place), geometry.SPOT_RADIUS, place_name(place)
        )
    return found


def of_stone(place: Place | None) -> str:
    return str(Touch(place)) if place else field_name(START)


def name(field: Field) -> str:
    """With what the picture says about it, for those who hear the page."""
    if field == START:
        return _("The start")
    place = board.place_of(field)
    if field in board.POTS:
        return _("%(field)s (the pot of %(planet)s)", field=field, planet=planet(place))
    if field == board.gate(place):
        return _("%(field)s (the gate of %(planet)s)", field=field, planet=planet(place))
    if field in board.ENTRIES:
        return _("%(field)s (an entry)", field=field)
    if len(board.circles_through(field)) > 1:
        return _("%(field)s (a crossing)", field=field)
    return str(field)
