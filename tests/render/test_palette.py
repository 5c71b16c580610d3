from itertools import combinations, product
from math import dist

import pytest

from pbem.render.pictures import artwork
from pbem.render.pictures.palette import PLAYERS, SHINE, SKY, STONE_COLOURS, WHITE, channels, dimmed

# In linear RGB, after Machado, Oliveira and Fernandes (2009), at full severity.
VISIONS = {
    "normal": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
XYZ_OF_WHITE = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def xyz(colour, vision="normal"):
    shares = [value / 255 for value in channels(colour)]
    linear = [((c + 0.055) / 1.055) ** 2.4 if c > 0.04045 else c / 12.92 for c in shares]
    return times(XYZ_OF_WHITE, times(VISIONS[vision], linear))


def lab(colour, vision):
    x, y, z = (c ** (1 / 3) if c > 0.008856 else 7.787 * c + 16 / 116 for c in xyz(colour, vision))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def contrast(one, other):
    dark, light = sorted(xyz(colour)[1] + 0.05 for colour in (one, other))
    return light / dark


@pytest.mark.parametrize("vision", VISIONS)
def test_players_differ_from_each_other_and_from_the_stones(vision):
    fills = [player.fill for player in PLAYERS]
    for one, other in (*combinations(fills, 2), *product(fills, STONE_COLOURS.values())):
        assert dist(lab(one, vision), lab(other, vision)) > 20, (one, other)


def test_numbers_are_legible_on_pieces_and_fields():
    assert all(contrast(player.fill, player.ink) >= 4.5 for player in PLAYERS)
    assert all(contrast(dimmed(shine, artwork.WAY), WHITE) >= 7 for shine in SHINE.values())


def test_pieces_and_their_trails_stand_out_from_the_sky():
    assert all(contrast(player.fill, SKY) >= 3 for player in PLAYERS)
    assert all(contrast(player.trail, SKY) >= 4.5 for player in PLAYERS)


def test_six_players_have_a_mark_and_a_name_of_their_own():
    assert len({player.mark for player in PLAYERS}) == len({p.name for p in PLAYERS}) == 6
