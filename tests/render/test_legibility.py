"""What can be made out on a phone, 390 px wide, without zooming."""

from dataclasses import replace
from io import BytesIO
from itertools import combinations, islice
from math import dist

import pytest
from PIL import Image, ImageChops, ImageStat

from harness.scenes import crowded, mid_game, scene
from pbem.engine import board, notation
from pbem.render.pictures import close_ups, crowding, illustrations, legend, picture, png
from pbem.render.pictures.geometry import CENTRES, PIECE_RADIUS, SIZE
from pbem.render.pictures.palette import PLAYERS, channels
from pbem.render.pictures.shapes import Group, Text, Use
from pbem.render.table import Sitter
from pbem.search.suggestions import suggest

FAR_APART = scene([102], [101, 536]), notation.read("102-101x535")


def on_a_phone(drawn):
    return Image.open(BytesIO(drawn.data)).convert("RGB").reduce(2)


def cut(image, field, reach=10):
    x, y = (round(axis * 390 / SIZE) for axis in CENTRES[field])
    return image.crop((x - reach, y - reach, x + reach, y + reach))


def text_sizes(shapes, scale):
    for shape in shapes:
        if isinstance(shape, Text):
            yield shape.size * scale
        elif isinstance(shape, Use):
            yield from text_sizes(shape.symbol.shapes, scale * shape.scale)
        elif isinstance(shape, Group) and not shape.hidden:
            yield from text_sizes(shape.shapes, scale)


def test_no_text_is_under_11_px():
    full = crowded(seed=1)
    wide = picture.from_afar(full), picture.zoomable(full), legend.captioned(full, str, "Turn 3")
    narrow = [(close_ups.of_place(full, 3),), close_ups.of_move(*FAR_APART)]
    for shown in islice(mid_game(3, seed=1), 6):
        narrow += (close_ups.of_move(shown, each.move) for each in suggest(shown.position))
    narrow += ((drawing,) for name, drawing in illustrations.by_name().items() if name != "numbers")
    for width, pictures in (390, zip(wide)), (356, narrow):
        for panels in pictures:
            scale = width / sum(panel.frame.width for panel in panels)
            for panel in panels:
                assert min(text_sizes((Use(panel.ground), *panel.shapes), scale)) >= 11


@pytest.mark.parametrize("colour", range(6))
def test_a_piece_is_at_least_14_px_across_even_in_the_widest_close_up(colour):
    before, move = FAR_APART
    shown = replace(before, table=(Sitter("", colour), Sitter("", (colour + 1) % 6)))
    (close_up,) = close_ups.of_move(shown, move)
    assert close_up.frame.width == SIZE
    for drawn, top, field in (
        (png.board(shown), 0, 102),
        (png.move(shown, move), close_up.frame.top, 101),
    ):
        image = Image.open(BytesIO(drawn.data)).convert("RGB")
        x, y = (round(n * image.width / SIZE) for n in (CENTRES[field][0], CENTRES[field][1] - top))
        column = [bytes(image.getpixel((x, y + n))) for n in range(-16, 17)]
        filled = [n for n, pixel in enumerate(column) if pixel == channels(PLAYERS[colour].fill)]
        assert (filled[-1] - filled[0] + 1) / 2 >= 14


def test_pieces_are_told_apart_by_their_marks_alone():
    marks = []
    for seat in range(6):
        grey = cut(on_a_phone(png.board(scene(*[()] * seat, [305]))), 305, 5).convert("L")
        middle = grey.getpixel((5, 5))
        body = max(grey.getextrema(), key=lambda level: abs(level - middle))
        marks.append(grey.point(lambda v, a=middle, b=body: 255 * (abs(v - a) < abs(v - b))))
    for one, other in combinations(marks, 2):
        assert ImageChops.difference(one, other).histogram()[255] >= 6


def test_only_the_viewers_pieces_are_marked_and_it_shows_in_grey():
    plain, seen = (on_a_phone(png.board(scene([305], [705], viewer=seat))) for seat in (None, 1))
    difference = ImageChops.difference(plain, seen).convert("L")
    assert ImageStat.Stat(cut(difference, 705, 11)).mean[0] > 30
    assert cut(difference, 305, 11).getbbox() is None


def test_the_holder_of_a_pot_looks_unlike_a_piece_beside_it():
    def gold(field):
        around = cut(on_a_phone(png.board(scene([], [field]))), field, 14)
        return sum(
            count for count, (r, g, b) in around.getcolors(999) if r > 200 > b + 40 and g > 170
        )

    assert gold(436) > 3 * gold(435)


def test_a_piece_beside_a_free_pot_leaves_it_in_sight():
    stands = crowding.stands(scene([435, 437]).position, PIECE_RADIUS)
    assert stands.keys() == {435, 437}
    assert all(dist(at, CENTRES[436]) > 2.2 * PIECE_RADIUS for at in stands.values())


def test_even_in_a_huddle_round_an_entry_the_middle_of_every_mark_shows():
    huddle = scene([110, 109, 108, 111, 112, 213, 212, 215, 216])
    stands = crowding.stands(huddle.position, PIECE_RADIUS).values()
    assert all(dist(a, b) > 1.4 * PIECE_RADIUS for a, b in combinations(stands, 2))


def test_neighbours_hide_no_mark_and_each_covers_its_own_field():
    games = (shown for players in (4, 6) for shown in mid_game(players, seed=1))
    for shown in *map(crowded, range(20)), *games:
        stands = crowding.stands(shown.position, PIECE_RADIUS)
        assert all(dist(at, CENTRES[field]) < PIECE_RADIUS for field, at in stands.items())
        assert all(stands[pot] == CENTRES[pot] for pot in board.POTS if pot in stands)
        assert all(dist(a, b) > 1.6 * PIECE_RADIUS for a, b in combinations(stands.values(), 2))
