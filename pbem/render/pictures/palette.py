"""The colours of players, stones and the board."""

from dataclasses import dataclass

from pbem.engine.board import Place
from pbem.engine.stones import STONE_OF_PLACE, STONES, Stone
from pbem.i18n import N_

Colour = str
"""Written `#rrggbb`."""

SKY = "#14122b"
NIGHT = "#1d1a2b"
DUSK = "#2b2750"
MIST = "#b9b2c9"
WHITE = "#fffdf7"
GOLD = "#f2cf7a"
BRASS = "#a9843f"


@dataclass(frozen=True, slots=True)
class PlayerColour:
    """`ink` is legible on `fill`; `mark` is the character for the shape on the piece."""

    fill: Colour
    ink: Colour
    mark: str
    name: str

    @property
    def trail(self) -> Colour:
        """A thin line in a dark colour would be lost in the sky."""
        return mix(self.fill, WHITE, 0.3) if self.ink == WHITE else self.fill


# Chosen to stay apart from each other and from the stones in the three kinds of colour blindness.
PLAYERS = (
    PlayerColour("#fff04a", NIGHT, "▲", N_("yellow")),
    PlayerColour("#2aa876", NIGHT, "■", N_("green")),
    PlayerColour("#a24c9e", WHITE, "◆", N_("purple")),
    PlayerColour("#f28618", NIGHT, "●", N_("orange")),
    PlayerColour("#6ff2dc", NIGHT, "★", N_("turquoise")),
    PlayerColour("#f07ae0", NIGHT, "✚", N_("pink")),
)

STONE_COLOURS: dict[Stone, Colour] = dict(
    zip(STONES, ("#1f5fc4", "#c22a26", "#26232b"), strict=True)
)

# Against the sky a stone shines lighter than it is, and the black one silver.
SHINE: dict[Stone, Colour] = dict(zip(STONES, ("#5c9bff", "#ff6a5e", "#b4b2c4"), strict=True))

WAY_COLOURS: dict[Place, Colour] = {place: SHINE[stone] for place, stone in STONE_OF_PLACE.items()}


def channels(colour: Colour) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(base: Colour, other: Colour, share: float) -> Colour:
    """`base` with `share` of `other` in it."""
    pairs = zip(channels(base), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def dimmed(colour: Colour, share: float) -> Colour:
    """The sky with `share` of `colour` in it."""
    return mix(SKY, colour, share)
