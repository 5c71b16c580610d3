"""Where a review shows: the replay, the last mail, puzzles, profiles, the archive and the API."""

import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from sqlalchemy import update

from harness import long_games
from pbem.search.review import summary
from pbem.services.accounts import api_keys, players
from pbem.store.archive import Tag
from pbem.store.games import Access
from tests.replay.playing import finished, short
from tests.replay.test_cost import bytes_read
from tests.review.playing import erred, reviewed, standing

JSON = {"Accept": "application/json"}
NAMES = "anna", "ben"


@pytest.fixture
def database(sqlite):
    return sqlite


def lost(world, **options):
    """The game, the turn in which a win was passed up, and who did that."""
    world.with_settings(review_every_game=True)
    for name in NAMES:
        world.player(name, confirmed=True)
    game = world.start(*NAMES, **options)
    number, seat = erred(world, game)
    world.work()
    return game, number, NAMES[seat]


def prompt(page):
    return unescape(re.search(r'data-text="prompt">([^<]*)', page.text)[1])


def test_a_mistake_shows_the_better_move_and_can_be_tried_again(world):
    game, number, _name = lost(world)
    path = f"/games/{game}/replay"
    step = world.guest.get(f"{path}/step?turn={number}").json["html"]
    assert "where 100% was possible" in step and 'class="close-up"' in step
    better = re.search(r'class="pictured" href="([^"]+)"', step)[1]
    assert prompt(world.guest.get(unescape(better))) == "That wins the game."

    puzzle = f"{path}/mistake?turn={number}"
    assert "Can you find it?" in prompt(world.guest.get(puzzle))
    again = world.guest.get(f"{puzzle}&move=pass", headers=JSON).json
    assert not again["solved"] and again["prompts"]["pick"].endswith("found has 100%.")
    move = standing(world, game).findings.turn(number).move.move.move
    assert (
        prompt(world.browser().press(puzzle, "Show the result", move=str(move)))
        == "That wins the game."
    )
    assert "has found a mistake" in world.browser().get(f"{path}/mistake?turn={number + 1}").text


def test_another_move_gets_its_verdict_without_a_review(world):
    game = world.start(*NAMES)
    number, _seat = erred(world, game)
    page = world.guest.get(f"/games/{game}/replay/try?turn={number}&move=pass")
    assert prompt(page).endswith("The best move found has 100%.")


def test_nothing_of_it_shows_while_the_game_runs(world):
    world.with_settings(review_every_game=True)
    game, anna = short(world), world.browser("anna")
    path = f"/games/{game}/replay"
    assert "review" not in anna.get(f"{path}?turn=2").text.lower().replace("preview", "")
    assert "once it is over" in anna.submit(f"{path}/review").text
    assert "once the game is over" in anna.get(f"{path}/try?turn=2&move=pass").text
    assert world.guest.get(f"{path}/try?turn=2&move=pass", headers=JSON).status_code == 422
    assert "has found a mistake" in world.browser().get(f"{path}/mistake?turn=2").text
    assert world.guest.get(f"/api/v1/games/{game}/review").status_code == 422


@pytest.mark.parametrize("access", [Access.INVITATION, Access.PRIVATE])
def test_the_last_mail_leads_a_signed_out_reader_to_their_turning_point(world, access):
    game, _number, name = lost(world, access=access)
    point = summary.turning_point_of(standing(world, game).findings, NAMES.index(name))
    mail, reader = world.last(name, "over"), world.browser()
    assert f"your turning point: turn {point.turn.number}" in mail.words.lower()
    link = urlsplit(mail.link("/replay/turn/")).path
    page = reader.get(link)
    if access is Access.PRIVATE:
        reader.press(page, address=f"{name}@example.org")
        page = reader.press(urlsplit(world.last(name, "sign-in").link("/sign-in/")).path, name=name)
    assert f"<h2>Turn {point.turn.number} " in page.text


def test_a_private_games_review_is_for_its_players_alone(world):
    game, number, name = lost(world, access=Access.PRIVATE, title="Ours")
    own, stranger = world.browser(name), world.browser("cleo")
    for path in (f"/games/{game}/replay/mistake?turn={number}", f"/api/v1/games/{game}/review"):
        assert (own.get(path).status_code, stranger.get(path).status_code) == (200, 404)
    assert stranger.submit(f"/games/{game}/replay/review").status_code == 404
    assert "Accuracy" not in stranger.get(f"/players/{NAMES.index(name) + 1}").text
    assert "Ours" in own.get("/puzzles").text and "Ours" not in stranger.get("/puzzles").text


def test_a_profile_has_the_figures_of_the_review(world):
    game, _number, _name = lost(world)
    anna = summary.tally(standing(world, game).findings, 0)
    page = world.guest.get("/players/1").text
    assert f"Accuracy: {anna.accuracy:.0%}" in page and f"{abs(round(100 * anna.luck))}, " in page


def test_the_archive_is_sorted_by_what_the_reviews_found(world):
    games = [finished(world) for _ in range(3)]
    reviewed(world, games[0])
    winner = world.game(games[0])["winner"]
    behind = round(1000 * summary.comeback(standing(world, games[0]).findings, winner))
    assert f"Won from {round(behind / 10)} point" in world.guest.get("/archive?sort=comeback").text
    with world.site.writing() as tx:
        tx.db.execute(update(Tag).filter_by(game_id=games[1]).values(gap=1000, comeback=1000))

    def listed(query):
        page = world.guest.get(f"/archive?{query}").text
        return [int(each) for each in re.findall(r"/games/(\d+)/thumbnail", page)]

    for more in ("", "&players=2", "&since=2027-01-01"):
        assert listed(f"sort=closest{more}") == games[:2] == listed(f"sort=comeback{more}")[::-1]


def test_the_api_takes_an_order_and_gives_the_review(world):
    game = world.start(*NAMES)
    number, seat = erred(world, game)
    path = f"/api/v1/games/{game}/review"
    assert world.guest.get(path).json["status"] == "none"
    assert world.guest.post(path, json={}).status_code == 401
    world.browser("anna")
    with world.site.writing() as tx:
        key = api_keys.create(tx, players.by_address(tx, "anna@example.org"), "test")
    ordered = world.guest.post(path, json={}, headers={"Authorization": f"Bearer {key}"})
    assert ordered.json["status"] == "waiting"
    world.work()
    review = world.guest.get(path).json
    assert (review["status"], review["judge"]) == ("ready", standing(world, game).judge)
    played = review["turns"][number - 1]["choices"][-1]
    assert played["mistake"] and played["best"] == 1 and "T" in played["better"]
    assert review["players"][seat]["mistakes"] >= 1 and review["players"][seat]["accuracy"] < 1


def test_a_step_reads_no_more_of_a_long_review_than_of_a_short_one(world):
    read = []
    for game, turns in enumerate((5, 25), 1):
        path = long_games.finished(world, turns)[0]
        reviewed(world, game)
        assert "Turning points" in world.guest.get(path).text
        read.append(bytes_read(world, world.guest, f"{path}/step?turn=3"))
    assert read[1] < 1.3 * read[0]
