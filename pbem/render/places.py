"""The planets' names."""

from pbem.engine.board import Place
from pbem.i18n import N_, _

_NAMES = (
    N_("Mercury"),
    N_("Venus"),
    N_("Earth"),
    N_("Mars"),
    N_("Jupiter"),
    N_("Saturn"),
    N_("Uranus"),
    N_("Neptune"),
    N_("Pluto"),
)


def planet(place: Place) -> str:
    return _(_NAMES[place - 1])


def place_name(place: Place) -> str:
    """With its number, since that is what dice and notation go by: "Earth (3)"."""
    return f"{planet(place)} ({place})"
