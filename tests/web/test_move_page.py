import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from threading import Barrier

import pytest

from harness.positions import position
from pbem.store.games import Access


@pytest.fixture
def game(world):
    return world.start("anna", "ben", position=position([204], [205]))


def test_a_move_link_shows_the_result_and_changes_nothing(world, game):
    before = world.game(game)
    page = world.guest.get(world.board(game), query_string={"move": "s - 310."})
    assert "You moved a piece to the ways of Earth (3)." in page.text
    assert 'name="move" value="S-310"' in page.text
    assert "Set-Cookie" not in page.headers
    assert world.game(game) == before


def test_a_post_plays_the_move_without_cookie(world, game):
    assert world.play(game, "S-310").status_code == 303
    after = world.game(game)
    assert after["position"]["players"][0]["fields"] == [204, 310]
    assert after["waiting_for"] == [1]


def test_an_illegal_move_says_why_and_keeps_what_was_typed(world, game):
    before = world.game(game)
    page = world.play(game, "S-310, 204-207")
    assert page.status_code == 422
    assert "Step 2, 204-207: Ben's piece on 205 is in the way." in unescape(page.text)
    assert 'value="S-310, 204-207"' in page.text
    assert world.game(game) == before


@pytest.mark.parametrize("typed", ["", "keep", "9", "S-" * 400, "<script>\x00"])
def test_what_is_no_move_is_refused(world, game, typed):
    page = world.play(game, typed)
    assert page.status_code == 422
    assert "<script>\x00" not in page.text


def test_a_repeat_is_played_once_and_another_move_conflicts(world, game):
    link = world.board(game)
    world.guest.post(link, data={"move": "S-310"})
    after = world.game(game)
    assert world.guest.post(link, data={"move": "start – 310"}).status_code == 303
    assert world.guest.post(link, data={"move": "pass"}).status_code == 409
    assert world.guest.post(link, data={"move": "nonsense"}).status_code == 409
    assert world.game(game) == after


def test_an_unknown_token_is_not_found(world):
    assert world.guest.get("/m/" + "a" * 26).status_code == 404
    assert world.guest.post("/m/" + "a" * 26, data={"move": "pass"}).status_code == 404


def test_submissions_at_once_play_one_move(world, game):
    link, decision = world.board(game), world.game(game)["decision"]
    moves = [f"S-{place}10" for place in range(1, 7)]
    together = Barrier(len(moves))

    def submit(move):
        together.wait()
        return world.app.test_client().post(link, data={"move": move}).status_code

    with ThreadPoolExecutor(len(moves)) as pool:
        codes = list(pool.map(submit, moves))
    assert sorted(codes) == [303, 409, 409, 409, 409, 409]
    after = world.game(game)
    assert after["decision"] == decision + 1
    assert set(after["position"]["players"][0]["fields"]) == {204, 110 + 100 * codes.index(303)}


def test_a_spent_link_does_not_reveal_the_next_but_mails_it(world, game):
    spent = world.board(game)
    world.play(game, "pass")
    while world.game(game)["waiting_for"] != [0]:
        world.play(game, "keep" if world.game(game)["phase"] == "clear" else "pass")
    world.work()
    assert world.board(game) not in world.guest.get(spent).text
    assert world.guest.post(f"{spent}/resend").status_code == 303
    (mail,) = world.work()
    assert (mail.to, mail.board) == ("anna@example.org", f"http://localhost{world.board(game)}")


def test_a_spent_link_shows_nothing_of_a_private_game(world):
    game = world.start("anna", "ben", title="Hush", access=Access.PRIVATE)
    link = world.board(game)
    assert "Hush" in world.guest.get(link).text
    world.guest.post(link, data={"move": "pass"})
    page = world.guest.get(link).text
    assert "Hush" not in page and "<svg" not in page


def test_tokens_stay_out_of_the_referer_and_of_caches(world, game):
    headers = world.guest.get(world.board(game)).headers
    assert headers["Referrer-Policy"] == "no-referrer"
    assert headers["Cache-Control"] == "no-store"


def test_the_page_tells_what_matters_in_the_words_of_the_mail(world):
    game = world.start("anna", "ben", position=position([300], [336]))
    page, mail = unescape(world.guest.get(world.board(game)).text), world.last("anna", "turn")
    (matters,) = re.findall('<p class="matters">(.*?)</p>', page)
    outlook = re.findall(r'loading="lazy">\s*<p>(.*?)</p>', page)[0]
    assert "a chance of 1 in 3" in matters and matters in mail.words and outlook in mail.words


@pytest.mark.parametrize("hints", [True, False])
def test_with_suggestions_a_clearing_names_the_sensible_answer(world, hints):
    game = world.start("anna", "ben", hints=hints, position=position([307]), then=(5, 5, 3))
    world.play(game, "pass")
    page = world.guest.get(world.board(game)).text
    assert ("This is the sensible answer." in page) is hints
    assert sorted(re.findall('data-move="([^"]+)" aria-', page)) == ["home all", "keep"]
    assert ('suggest" data-move="keep"' in page) == hints


def test_a_move_that_is_held_from_a_reply_is_told_and_offered(world, game):
    world.reply(world.last("anna", "turn"), "S-310\n\nWhat a roll that was last week.")
    page = world.guest.get(world.board(game)).text
    assert "Your reply plays S-310 on " in page and 'data-move="S-310"' in page
