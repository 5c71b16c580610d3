from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from harness.scenes import NAMES, crowded, scene, table
from pbem.engine import board, notation
from pbem.engine.position import Player
from pbem.engine.stones import Stone
from pbem.render.pictures import crowding, lettering, png
from pbem.render.pictures.geometry import CENTRES, PIECE_RADIUS, SIZE, spot
from pbem.render.pictures.palette import PLAYERS, STONE_COLOURS, channels
from pbem.render.pictures.scene import Arrow
from pbem.search.suggestions import suggest


def pixels(shown):
    """Of the picture that stands alone, in which a pixel is a unit."""
    return Image.open(BytesIO(png.draw(shown))).convert("RGB")


def around(point, across=13, down=7):
    return point[0] - across, point[1] - down, point[0] + across, point[1] + down


def commonest(image, box):
    return bytes(max(image.crop(box).getcolors())[1])


def changed(one, other, box):
    return ImageChops.difference(one.crop(box), other.crop(box)).getbbox() is not None


def test_each_picture_is_opaque_and_says_its_size():
    shown = scene([305], [236], viewer=0)
    pictures = {
        780: png.board(shown),
        712: png.move(shown, notation.read("305-302")),
        1240: png.numbered(shown),
    }
    for width, picture in (*pictures.items(), (712, png.place(shown, 3))):
        image = Image.open(BytesIO(picture.data))
        assert image.size == picture.size == (width, 2 * picture.shown[1])
        assert not image.has_transparency_data
    assert pictures[780].shown == (390, 390)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_pictures_of_a_turn_fit_a_mail_even_with_all_pieces_out(seed):
    full = crowded(seed)
    shown = replace(full, position=replace(full.position, roll=(1, 3, 6)), clearing=None)
    pictures = [png.board(shown), *(png.move(shown, each.move) for each in suggest(shown.position))]
    board_size, *moves = (len(png.squeezed(each).data) for each in pictures)
    assert board_size + sum(sorted(moves)[-3:]) < 120_000


def test_a_picture_leaves_no_trace_in_the_next():
    before = png.draw(scene())
    png.draw(crowded(seed=1, moves=3))
    assert png.draw(scene()) == before


def test_pieces_and_stones_are_drawn_where_they_are():
    image = pixels(scene([105], [236], stones=(3, 7, None)))
    assert commonest(image, around(CENTRES[105], 20, 20)) == channels(PLAYERS[0].fill)
    assert commonest(image, around(CENTRES[236], 20, 20)) == channels(PLAYERS[1].fill)
    assert commonest(image, around(spot(3), 30, 20)) == channels(STONE_COLOURS[Stone.BUK])
    assert commonest(image, around(spot(7), 30, 20)) == channels(STONE_COLOURS[Stone.ROL])


def test_hints_hide_no_piece():
    full = crowded(seed=4, moves=9)
    busy, calm = pixels(full), pixels(replace(full, arrows=()))
    assert changed(busy, calm, (0, 0, SIZE, SIZE))
    stands = crowding.stands(full.position, PIECE_RADIUS).values()
    assert not any(changed(busy, calm, around(point, 14, 14)) for point in stands)


@pytest.mark.parametrize("walked", [True, False])
@pytest.mark.parametrize("ends", [(111, 112), (133, 134), (0, 110), (436, 0), (100, 500)])
def test_even_the_shortest_hint_shows(ends, walked):
    image = pixels(scene(arrows=[Arrow(1, *ends, walked)]))
    difference = ImageChops.difference(image, pixels(scene())).convert("L")
    assert sum(difference.histogram()[16:]) > 100


def test_a_clearing_lights_the_ways_of_its_place_only():
    lit, plain = (pixels(scene(clearing=place)) for place in (3, None))
    brighter = {f for f in board.FIELDS if changed(lit, plain, around(CENTRES[f], 7, 7))}
    assert brighter == board.WAYS[3]


def test_those_who_left_are_not_shown():
    six = scene(*[()] * 6)
    gone = Player(out=True)
    position = replace(six.position, players=(*six.position.players, gone, gone))
    eight = replace(six, position=position, table=table(*NAMES, "Gus", "Hanna"))
    assert png.draw(replace(eight, arrows=(Arrow(7, 101, 105, True),))) == png.draw(six)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Nguyễn Дмитрий Ωμέγα", "Nguyễn Дмитрий Ωμέγα"),
        ("Zoë 🎲", "Zoë"),
        ("Ａｎｎａ", "Anna"),
        ("Ben❤️Anna", "Ben Anna"),
        ("李小龙 B", "… B"),
        ("Anna Maרia", "Anna …"),
        ("مريم", ""),
        ("अनु", ""),
        ("🎲", ""),
    ],
)
def test_a_word_is_drawn_whole_or_not_at_all(name, shown):
    assert lettering.printable(name) == shown


def test_a_name_that_cannot_be_shown_leaves_the_piece_to_speak():
    assert png.draw(scene(names=("李小龙", "Ben"))) == png.draw(scene(names=("", "Ben")))


def test_a_long_name_stays_clear_of_the_cards():
    long, short = pixels(scene(names=("W" * 40, "Ben"))), pixels(scene())
    assert ImageChops.difference(long, short).getbbox()[2] < SIZE / 2 - 150


def test_threads_do_not_disturb_each_other():
    scenes = [scene([101 + n], names=(f"Ω{n}", "Ж" * n), clearing=n) for n in range(1, 9)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(png.draw, scenes))
    assert together == [png.draw(each) for each in scenes]
