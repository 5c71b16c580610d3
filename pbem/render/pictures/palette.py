"""The colours of players, stones and the board."""

from dataclasses import dataclass

from pbem.engine.board import Place
from pbem.engine.stones import STONE_OF_PLACE, STONES, Stone
from pbem.i18n import N_

Colour = str
"""Written `#rrggbb`."""

NIGHT = "#1d1a2b"
PARCHMENT = "#f6efe0"
LEATHER = "#6b4226"
BRASS = "#b8893a"

DUSK = "#3a3554"
MIST = "#b9b2c9"
WHITE = "#fffdf7"
SAND = "#eadcbd"
TAN = "#d9bf92"
GOLD = "#ecd08a"
GLOW = "#ffb347"


@dataclass(frozen=True, slots=True)
class PlayerColour:
    """`ink` is legible on `fill`; `mark` is the character for the shape on the piece."""

    fill: Colour
    ink: Colour
    mark: str
    name: str


# Chosen to stay apart from each other and from the stones in the three kinds of colour blindness.
PLAYERS = (
    PlayerColour("#fff04a", NIGHT, "▲", N_("yellow")),
    PlayerColour("#2aa876", NIGHT, "■", N_("green")),
    PlayerColour("#7d2f7a", WHITE, "◆", N_("purple")),
    PlayerColour("#f28618", NIGHT, "●", N_("orange")),
    PlayerColour("#6ff2dc", NIGHT, "★", N_("turquoise")),
    PlayerColour("#f07ae0", NIGHT, "✚", N_("pink")),
)

STONE_COLOURS: dict[Stone, Colour] = dict(
    zip(STONES, ("#1f5fc4", "#c22a26", "#26232b"), strict=True)
)

WAY_COLOURS: dict[Place, Colour] = {
    place: STONE_COLOURS[stone] for place, stone in STONE_OF_PLACE.items()
}

# Free fields are pale and have no outline, so that the pieces stand out.
FIELD_COLOURS: dict[Stone, Colour] = dict(
    zip(STONES, ("#b3cbee", "#efb9ad", "#c6c1c0"), strict=True)
)

# Each planet's body, and its clouds, craters or continents. Pale, so as not to pass for pieces.
PLANET_COLOURS: dict[Place, tuple[Colour, Colour]] = {
    1: ("#cfc8c2", "#aaa19f"),
    2: ("#f0dcae", TAN),
    3: ("#9cc4e8", "#8fb98a"),
    4: ("#e5a085", "#c97f66"),
    5: ("#f0dcae", "#dba97c"),
    6: (TAN, "#f0dcae"),
    7: ("#bfe0dc", "#8fb5b8"),
    8: ("#93a9e6", "#b6c5f0"),
    9: ("#d9c3b8", "#b59c92"),
}


def channels(colour: Colour) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(base: Colour, other: Colour, share: float) -> Colour:
    """`base` with `share` of `other` in it."""
    pairs = zip(channels(base), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def shade(colour: Colour) -> Colour:
    return mix(colour, NIGHT, 0.25)


def tint(colour: Colour, share: float) -> Colour:
    return mix(colour, WHITE, share)
