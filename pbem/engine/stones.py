"""The three stones, which also name the cards and the dice."""

from enum import StrEnum

from pbem.engine.board import Place


class Stone(StrEnum):
    BUK = "BUK"
    ROL = "ROL"
    SAM = "SAM"


# Blue, red, black: the order of the dice in a roll and of the stones in a position.
STONES: tuple[Stone, ...] = tuple(Stone)

# The stone that a double can bring to a place, which gives the place's ways their colour.
STONE_OF_PLACE: dict[Place, Stone] = {
    **dict.fromkeys((3, 4, 8), Stone.BUK),
    **dict.fromkeys((2, 6, 7), Stone.ROL),
    **dict.fromkeys((1, 5, 9), Stone.SAM),
}
