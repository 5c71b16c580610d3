"""The colours of players, stones and the board."""

from dataclasses import dataclass

from pbem.engine.board import Place
from pbem.engine.stones import STONES, Stone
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
UMBER = "#4a2c18"
GLOW = "#ffb347"
GLEAM = "#ffe9bd"


@dataclass(frozen=True, slots=True)
class PlayerColour:
    """`ink` is legible on `fill`; `mark` is the character for the shape on the piece."""

    fill: Colour
    ink: Colour
    mark: str
    name: str


PLAYERS = (
    PlayerColour("#ffe13b", NIGHT, "▲", N_("yellow")),
    PlayerColour("#2aa876", NIGHT, "■", N_("green")),
    PlayerColour("#8e3b8e", WHITE, "◆", N_("purple")),
    PlayerColour("#f58f1e", NIGHT, "●", N_("orange")),
    PlayerColour("#63e3ee", NIGHT, "★", N_("turquoise")),
    PlayerColour("#f58ad0", NIGHT, "✚", N_("pink")),
)

STONE_COLOURS: dict[Stone, Colour] = dict(
    zip(STONES, ("#1f5fc4", "#c22a26", "#26232b"), strict=True)
)

WAY_COLOURS: dict[Place, Colour] = {
    place: STONE_COLOURS[stone]
    for stone, places in zip(STONES, ((3, 4, 8), (2, 6, 7), (1, 5, 9)), strict=True)
    for place in places
}


def channels(colour: Colour) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(base: Colour, other: Colour, share: float) -> Colour:
    """`base` with `share` of `other` in it."""
    pairs = zip(channels(base), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
