"""Suggestions as the player meets them. Where the moves matter they are stored, not searched."""

import re

import pytest
from sqlalchemy import select

from harness.positions import position
from pbem import i18n
from pbem.engine import notation
from pbem.engine.stones import Stone
from pbem.render.sentences.odds import winning_chance
from pbem.search.ideas import Idea, Suggestion
from pbem.services.accounts import api_keys, players
from pbem.services.games import offers
from pbem.store.games import Ask

WAIT = Suggestion(notation.read("pass"), Idea.WAIT, chance=0.6449)
REGROUP = Suggestion(notation.read("300-301"), Idea.REGROUP, chance=0.99999)
TAKE = Suggestion(notation.read("300-336"), Idea.TAKE_POT, 3, Stone.BUK, chance=0.0)
OLD = Suggestion(notation.read("300-333"), Idea.APPROACH, 3, Stone.BUK)


def offer(world, *suggestions, seats=2):
    world.start(*["anna", "ben", "cleo"][:seats], position=position([300], *[[]] * (seats - 1)))
    with world.site.writing() as tx:
        tx.db.scalars(select(Ask).where(Ask.open)).one().suggestions = suggestions
    return world.last("anna", "turn")


def by_api(world):
    with world.site.writing() as tx:
        key = api_keys.create(tx, players.by_address(tx, "anna@example.org"), "bot")
    answer = world.guest.get("/api/v1/decisions", headers={"Authorization": f"Bearer {key}"})
    return answer.json["decisions"][0]["offers"]


def figures(world, mail):
    """In the text part, the HTML part, on the page and in the API."""
    shown = r"(?:to win after it|Gewinnchance danach): <b[^>]*>([^<]*)"
    return [
        re.findall(r"(?:under |over )?\d+%(?!\w)", mail.words),
        re.findall(shown, mail.part("html")),
        re.findall(shown, world.guest.get(mail.board).text),
        [each["chance"] for each in by_api(world) if each["chance"] is not None],
    ]


@pytest.mark.parametrize(
    ("chance", "english", "german"),
    [
        (0.6449, "64%", "64\xa0%"),
        (0.99, "99%", "99\xa0%"),
        (0.996, "over 99%", "über 99\xa0%"),
        (0.004, "under 1%", "unter 1\xa0%"),
        (1, "100%", "100\xa0%"),
    ],
)
def test_only_what_is_certain_is_rounded_to_all_or_nothing(chance, english, german):
    assert winning_chance(chance) == english
    with i18n.speaking("de"):
        assert winning_chance(chance) == german


def test_each_suggestion_shows_its_chance_alike_everywhere(world):
    mail = offer(world, REGROUP, WAIT, OLD, TAKE)
    assert figures(world, mail) == [*[["over 99%", "64%", "under 1%"]] * 3, [0.999, 0.645, 0.001]]
    assert by_api(world)[2] == {"number": 3, "move": "300-333", "chance": None}


def test_a_win_is_certain(world):
    world.start("anna", "ben", position=position([336], cards=["ROL", "SAM"]))
    assert figures(world, world.last("anna", "turn")) == [*[["100%"]] * 3, [1]]


@pytest.mark.parametrize(
    ("off", "on"), [("chances off", "chances on"), ("Chancen aus", "Gewinnchance an")]
)
def test_a_reply_turns_the_figures_off_and_on(world, off, on):
    mail = offer(world, WAIT)
    assert "no longer shown" in world.reply(mail, off)[0].words
    (board,) = world.reply(mail, "board")
    assert figures(world, board) == [[]] * 4
    assert "chance to win" not in (board.words + board.part("html")).lower()
    world.reply(mail, on)
    assert all(figures(world, world.reply(mail, "board")[0]))


def test_the_settings_page_turns_them_off_and_on(world):
    mail, anna = offer(world, WAIT), world.browser("anna")
    for wanted in (False, True):
        anna.press("/settings", "Save", near="Show my chance to win", winning_chances=wanted)
        assert ("to win after it" in world.guest.get(mail.board).text) == wanted


def test_a_game_without_suggestions_shows_none(world):
    world.start("anna", "ben", position=position([300]), hints=False)
    mail = world.last("anna", "turn")
    assert figures(world, mail) == [[]] * 4 and by_api(world) == []


def test_the_figures_go_when_the_table_changes_and_the_numbers_stay(world):
    mail = offer(world, WAIT, TAKE, seats=3)
    world.reply(world.reply(world.last("cleo", "start"), "resign")[0], "yes")
    assert [(each["move"], each["chance"]) for each in by_api(world)] == [
        ("pass", None),
        ("300-336", None),
    ]
    assert "Played: 300-336" in [each.subject[:15] for each in world.reply(mail, "2")]


def test_a_suggested_pass_is_offered_once_and_has_no_picture(world):
    mail = offer(world, WAIT, REGROUP)
    html, page = mail.part("html"), world.guest.get(mail.board).text
    shortcuts = page.count('value="pass" class="go primary suggest"')  # Beneath the board.
    listed = page.count('name="show" value="pass"') - shortcuts
    assert len(mail.links("?move=pass")) == listed == 1
    assert "waive all three" not in html and html.count("The white discs count") == 1
    assert [part.get_filename() for part in mail.message.walk() if part.get_filename()] == [
        "board.png",
        "move-2.png",
    ]
    assert re.findall(r"suggestions/(\d)\.svg", page) == ["2"]
    assert world.guest.get(f"{mail.board}/suggestions/1.svg").status_code == 404
    assert "Played: pass" in [each.subject[:12] for each in world.reply(mail, "1")]


@pytest.fixture
def searches(world, monkeypatch):
    """For each search, how many connections to the database were in use meanwhile."""
    found, suggest = [], offers.suggest

    def watched(before):
        found.append(world.site.database.engine.pool.checkedout())
        return suggest(before)

    monkeypatch.setattr(offers, "suggest", watched)
    return found


def test_whoever_looks_first_settles_the_suggestions_outside_any_transaction(world, searches):
    world.start("anna", "ben", position=position([300]))
    board = world.board(1)
    for path in ("", "", "/suggestions/1.svg", "/draft?move=1", "?move=1"):
        assert world.guest.get(board + path).status_code == 200
    first = by_api(world)[0]["move"]
    assert world.last("anna", "turn").first_move == first and searches == [0]


@pytest.mark.parametrize("by", ["link", "reply"])
def test_a_number_that_nothing_has_shown_yet_is_searched_outside_the_lock(world, searches, by):
    for name in ("anna", "ben"):
        world.player(name, notify="never")
    world.start("anna", "ben", position=position([300]))
    board = world.board(1)
    if by == "reply":
        world.reply(world.last("anna", "start"), "1", To=f"stein+{board[3:]}@games.example.org")
    else:
        world.guest.post(board, data={"move": "1"})
    assert world.game(1)["waiting_for"] == [1] and searches == [0]
    assert world.guest.post(board, data={"move": "1"}).status_code == 303
