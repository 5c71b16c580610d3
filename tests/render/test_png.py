from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from harness.scenes import NAMES, crowded, scene, table
from pbem.engine import board
from pbem.engine.position import Player
from pbem.engine.stones import Stone
from pbem.render.pictures import canvas, lettering, png
from pbem.render.pictures.geometry import CENTRES, SIZE, spot
from pbem.render.pictures.palette import PLAYERS, STONE_COLOURS, channels
from pbem.render.pictures.scene import Arrow


def pixels(shown):
    return Image.open(BytesIO(png.draw(shown))).convert("RGB")


def around(point, across=13, down=7):
    return point[0] - across, point[1] - down, point[0] + across, point[1] + down


def commonest(image, box):
    return bytes(max(image.crop(box).getcolors())[1])


def changed(one, other, box):
    return ImageChops.difference(one.crop(box), other.crop(box)).getbbox() is not None


def test_a_crowded_board_is_wide_opaque_and_small():
    file = png.draw(crowded(seed=1))
    Image.open(BytesIO(file)).verify()
    image = Image.open(BytesIO(file))
    assert image.width >= 1200
    assert not image.has_transparency_data
    assert len(file) <= 130_000


@pytest.mark.parametrize("seed", [1, 2])
def test_a_crowded_board_keeps_every_arrow(seed):
    shown = crowded(seed)
    assert Image.open(BytesIO(png.draw(shown))).tobytes() == canvas.painted(shown).tobytes()


def test_a_picture_leaves_no_trace_in_the_next():
    before = png.draw(scene())
    png.draw(crowded(seed=1, moves=3))
    assert png.draw(scene()) == before


def test_the_oldest_arrows_give_way_when_the_file_would_be_too_large():
    full = crowded(seed=2)
    shown = replace(full, arrows=crowded(seed=3).arrows + full.arrows)
    file = png.draw(shown)
    assert len(file) <= png.MAX_BYTES
    assert file == png.draw(replace(shown, arrows=shown.arrows[25:]))


def test_pieces_and_stones_are_drawn_where_they_are():
    image = pixels(scene([105], [236], stones=(3, 7, None)))
    assert commonest(image, around(CENTRES[105], 12, 12)) == channels(PLAYERS[0].fill)
    assert commonest(image, around(CENTRES[236], 12, 12)) == channels(PLAYERS[1].fill)
    assert commonest(image, around(spot(3), 6, 6)) == channels(STONE_COLOURS[Stone.BUK])
    assert commonest(image, around(spot(7), 6, 6)) == channels(STONE_COLOURS[Stone.ROL])


def test_arrows_hide_no_number():
    full = crowded(seed=4, moves=9)
    busy, calm = pixels(full), pixels(replace(full, arrows=()))
    assert changed(busy, calm, (0, 0, SIZE, SIZE))
    assert not any(changed(busy, calm, around(CENTRES[field])) for field in board.FIELDS)


@pytest.mark.parametrize("walked", [True, False])
@pytest.mark.parametrize("ends", [(111, 112), (133, 134), (0, 110), (436, 0), (100, 500)])
def test_even_the_shortest_arrow_shows(ends, walked):
    image = pixels(scene(arrows=[Arrow(1, *ends, walked)]))
    green = tuple(channels(PLAYERS[1].fill))
    counts = [{c: n for n, c in each.getcolors()}[green] for each in (image, pixels(scene()))]
    assert counts[0] - counts[1] > 100


def test_a_clearing_lights_the_ways_of_its_place_only():
    lit, plain = pixels(scene(clearing=3)), pixels(scene())
    brighter = {
        f
        for f in board.FIELDS
        if commonest(lit, around(CENTRES[f])) != commonest(plain, around(CENTRES[f]))
    }
    assert {305, 312, 320, 333} <= brighter <= board.WAYS[3]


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
        ("李小龙 B", ""),
        ("🎲", ""),
    ],
)
def test_letters_that_the_font_lacks_are_replaced_or_left_out(name, shown):
    assert lettering.printable(name) == shown


def test_a_name_that_cannot_be_shown_becomes_the_colour():
    assert png.draw(scene(names=("李小龙", "Ben"))) == png.draw(scene(names=("Yellow", "Ben")))


def test_a_long_name_stays_clear_of_the_cards():
    long, short = pixels(scene(names=("W" * 40, "Ben"))), pixels(scene())
    assert ImageChops.difference(long, short).getbbox()[2] < SIZE / 2 - 150


def test_threads_do_not_disturb_each_other():
    scenes = [scene([101 + n], names=(f"Ω{n}", "Ж" * n), clearing=n) for n in range(1, 9)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(png.draw, scenes))
    assert together == [png.draw(each) for each in scenes]
