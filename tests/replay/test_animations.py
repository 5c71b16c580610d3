from io import BytesIO

import pytest
from PIL import Image, ImageSequence
from sqlalchemy import select

from pbem.engine.moves import PASS
from pbem.render.pictures import gif
from pbem.services.base.site import Queue
from pbem.services.privacy import erasure
from pbem.services.replay import animations, imports
from pbem.store.animations import Animation
from pbem.store.games import Access, Game
from tests.replay.playing import finished, imported, loaded, short

only_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def animation(game):
    return f"/games/{game}/replay/animation"


def drawn(world, browser, path):
    browser.press(path)
    assert animations.draw_next(world.site)
    return browser.get(f"{path}.gif")


def test_a_gif_is_ordered_by_a_button_drawn_by_a_task_and_kept(world):
    game, visitor = short(world), world.browser()
    path = animation(game)
    assert "no animation" in visitor.get(f"{path}.gif").text
    assert not animations.draw_next(world.site)

    assert "being drawn" in visitor.press(f"/games/{game}/replay", "Make an animated GIF").text
    assert Queue.DRAW in world.woken
    assert animations.draw_next(world.site)
    file = visitor.get(f"{path}.gif")
    picture = Image.open(BytesIO(file.data))
    assert (file.mimetype, picture.width, picture.n_frames) == ("image/gif", gif.WIDTH, 5)
    assert "Download" in visitor.submit(path).text
    assert not animations.draw_next(world.site)

    world.play(game, str(PASS))
    assert "has gone on" in visitor.get(path).text
    assert Image.open(BytesIO(drawn(world, visitor, path).data)).n_frames == 6


@only_sqlite
def test_frames_stored_as_differences_add_up_to_whole_pictures(world):
    stills = animations.stills(loaded(world, short(world)))
    frames = ImageSequence.Iterator(Image.open(BytesIO(gif.draw(stills))))
    for still, frame in zip(stills, frames, strict=True):
        alone = Image.open(BytesIO(gif.draw([still])))
        assert frame.convert("RGB").tobytes() == alone.convert("RGB").tobytes()
        assert frame.info["duration"] == still.milliseconds


@only_sqlite
def test_a_long_game_is_thinned_out_but_keeps_its_cards(world, monkeypatch):
    replay = loaded(world, finished(world))
    monkeypatch.setattr(animations, "MOST_TURNS", 3)
    shown = [still.scene.position for still in animations.stills(replay)]
    cards = {tuple(player.needs for player in turn.after.players) for turn in replay.turns}
    assert {tuple(player.needs for player in each.players) for each in shown} == cards
    assert len(shown) <= 3 + len(cards) < replay.last


@only_sqlite
def test_a_changed_name_is_never_shown_even_if_it_changes_during_the_drawing(world, monkeypatch):
    path, anna = animation(short(world)), world.browser("anna")

    def rename(name):
        anna.press("/settings", "Save", name=name, language="en", time_zone="UTC")

    assert drawn(world, anna, path).mimetype == "image/gif"
    rename("Annika")
    assert "no animation" in anna.get(f"{path}.gif").text
    monkeypatch.setattr(gif, "draw", lambda stills: rename("Anne") or b"GIF89a")
    assert "no animation" in drawn(world, anna, path).text


@only_sqlite
def test_the_name_of_a_deleted_account_is_never_shown(world):
    game, visitor = short(world), world.browser()
    assert drawn(world, visitor, animation(game)).mimetype == "image/gif"
    with world.site.writing() as tx:
        erasure.delete_account(tx, tx.db.get_one(Game, game).seats[1].player)
        assert tx.db.scalars(select(Animation)).all() == []
    assert "no animation" in visitor.get(f"{animation(game)}.gif").text


@only_sqlite
def test_the_gif_of_a_private_game_stays_closed(world):
    path = animation(short(world, access=Access.PRIVATE))
    assert drawn(world, world.browser("anna"), path).mimetype == "image/gif"
    assert world.guest.get(f"{path}.gif").status_code == 404


def test_the_gif_of_an_import_goes_with_it(world):
    game, visitor = short(world), world.browser()
    path = f"{imported(world, game)}/animation"
    assert drawn(world, visitor, path).mimetype == "image/gif"
    assert "no animation" in visitor.get(animation(game)).text
    world.browser(language="de").submit(path)
    world.now += imports.LIFETIME
    imported(world, game)  # Clears away the old one.
    assert not animations.draw_next(world.site)


@only_sqlite
def test_a_visitor_and_the_site_can_order_only_so_much(world, monkeypatch):
    visitor = world.browser()
    *allowed, extra = (world.start("anna", "ben") for _ in range(animations.FROM_CLIENT.most + 1))
    assert {visitor.press(animation(game)).status_code for game in allowed} == {200}
    refused = visitor.press(animation(extra))
    assert refused.status_code == 429 and "5 games drawn in an hour" in refused.text
    world.wait(hours=1)
    monkeypatch.setattr(animations, "MOST_WAITING", len(allowed))
    assert "Too many games wait" in visitor.press(animation(extra)).text


@only_sqlite
def test_the_oldest_gif_makes_room(world, monkeypatch):
    monkeypatch.setattr(animations, "MOST_KEPT", 1)
    visitor = world.browser()
    first, second = (animation(world.start("anna", "ben")) for _ in range(2))
    assert {drawn(world, visitor, path).mimetype for path in (first, second)} == {"image/gif"}
    assert "no animation" in visitor.get(first).text


@only_sqlite
def test_a_drawing_that_fails_is_tried_again_and_then_given_up(world, monkeypatch):
    path, visitor = animation(short(world)), world.browser()
    visitor.press(path)
    monkeypatch.setattr(gif, "draw", lambda stills: 1 / 0)
    for _ in range(animations.MOST_ATTEMPTS):
        with pytest.raises(ZeroDivisionError):
            animations.draw_next(world.site)
        assert not animations.draw_next(world.site)
        world.now += animations.LEASE
    assert animations.draw_next(world.site)
    assert "no animation" in visitor.get(path).text
