"""The daily round: My games, going from game to game, and one's own notes and names."""

import re

import pytest
from lxml import html
from sqlalchemy import event

from harness import club
from harness.positions import position
from harness.world import written
from pbem.store.games import Access


@pytest.fixture
def anna(world):
    return world.browser("anna")


def start(world, title, hours=72, rival="ben", **options):
    options.setdefault("position", position())
    return world.start("anna", rival, title=title, move_hours=hours, **options)


@pytest.fixture
def three(world, anna):
    return [start(world, *each) for each in (("Slow", 168), ("Daily", 24), ("Blitz", 12))]


def texts(page, path):
    found = (each.text_content() for each in html.fromstring(page.text).xpath(path))
    return [" ".join(re.sub("[\u2068\u2069]", "", each).split()) for each in found]


def shown(page):
    """The title of the game whose move page this is."""
    return texts(page, "//h1/following-sibling::p")[0].split(" · ")[1]


def strip(page):
    return " ".join(texts(page, "//section[@class='strip']//p"))


def two_taps(browser, page):
    return browser.press(browser.press(page, "Suggestion"), "Play this move")


def test_my_games_shows_board_roll_news_and_time_left_by_urgency(world, anna, three):
    start(world, "Whenever", None)
    world.play(3, "pass")
    world.play(3, "pass")
    world.after(minutes=10)
    page = anna.get("/")
    assert texts(page, "//li[@class='waiting']/div[1]") == [
        "Blitz 11 hours left",
        "Daily 23 hours left",
        "Slow 6 days left",
        "Whenever No clock",
    ]
    assert texts(page, "//li[@class='waiting'][1]/p") == ["Ben passed."]
    assert texts(page, "//li[@class='waiting'][2]//*[@class='dice']") == ["136"]
    assert len(texts(page, "//li[@class='waiting']//svg")) == 4


def test_more_games_cost_no_more_queries(world, anna, three):
    def queries():
        made = []

        def count(*arguments):
            made.append(arguments[2])

        event.listen(world.site.database.engine, "before_cursor_execute", count)
        anna.get("/")
        event.remove(world.site.database.engine, "before_cursor_execute", count)
        return len(made)

    few = queries()
    for rival in "cleo", "dan", "bot:easy":
        start(world, "More", rival=rival)
    assert queries() == few


def test_the_list_by_mail_has_the_same_order(world, three):
    (answer,) = world.receive(written("games", From="anna@example.org"))
    assert re.findall("Slow|Daily|Blitz", answer.text) == ["Blitz", "Daily", "Slow"]


def test_each_game_comes_once_though_the_most_urgent_waits_again(world, anna, three):
    page = anna.get("/games/3/move")
    assert "2 more games" in strip(page)
    page = two_taps(anna, page)
    world.play(3, "pass")
    assert shown(page) == "Daily" and re.match("✓ Blitz: You .* 1 more game", strip(page))
    page = two_taps(anna, page)
    assert shown(page) == "Slow" and "then you are done" in strip(page)
    page = two_taps(anna, page)
    assert "Your round is done: you have moved in 3 games." in page.text
    onward = html.fromstring(page.text).xpath("//a[.='On to your next game']/@href")
    assert onward == ["/games/3/move"]


def test_a_skipped_game_comes_after_the_others_and_skipped_again_stays_away(world, anna, three):
    page = anna.press("/games/3/move", "Skip for now")
    assert shown(page) == "Daily" and "2 more games" in strip(page)
    page = two_taps(anna, two_taps(anna, page))
    assert shown(page) == "Blitz"
    page = anna.press(page, "Skip for now")
    assert page.request.path == "/" and "Your round is done" in page.text
    world.play(2, "pass")
    assert "Your move is played" in two_taps(anna, "/games/2/move").text
    world.play(2, "pass")
    world.wait(minutes=31)
    assert shown(two_taps(anna, "/games/2/move")) == "Blitz"


def test_the_next_game_is_offered_when_the_same_one_waits_again(world, anna, three):
    link = world.board(3)
    two_taps(anna, link)
    world.play(3, "pass")
    onward = html.fromstring(anna.get(link).text).xpath("//*[@id='onward']/a")
    assert [(each.text, each.get("href")) for each in onward[:2]] == [
        ("Make your move", "/games/3/move"),
        ("On to your next game", "/games/2/move"),
    ]


def test_a_clearing_takes_two_taps_too(world, anna, three):
    game = start(world, "Double", position=position([307]), then=(5, 5, 3))
    world.play(game, "pass")
    page = anna.press(f"/games/{game}/move", "Suggestion")
    assert texts(page, "//h1") == ["Stay or go home?"]
    (confirm,) = texts(page, "//*[@data-confirm]")
    assert "✓ Double: You" in strip(anna.press(page, confirm))


def test_without_hints_nothing_is_suggested(world, anna):
    game = start(world, "Pure", hints=False)
    assert texts(anna.get(f"/games/{game}/move"), "//button[contains(@class, 'suggest')]") == []


def test_a_win_is_shown_before_the_round_goes_on(world, anna, three):
    game = start(world, "Nearly", position=position([336], cards=["ROL", "SAM"]))
    page = two_taps(anna, f"/games/{game}/move")
    assert "holds all three cards" in page.text and "3 other games wait" in page.text


@pytest.mark.parametrize("holder", [None, "ben"])
def test_a_link_opens_neither_other_games_nor_notes(world, anna, three, holder):
    anna.press("/games/3/move", "Save the notes", notes="Watch Venus")
    browser, link = world.browser(holder), world.board(3)
    assert browser.get(f"{link}/next").request.path == link
    assert browser.submit(link, save="", notes="Mine now").status_code == 422
    pages = [browser.get(link), two_taps(browser, link), browser.get(f"{link}/next")]
    assert {page.request.path for page in pages} == {link}
    assert not any(re.search("Watch Venus|Daily|Slow", page.text) for page in pages)
    assert "Watch Venus" in anna.get("/games/3/notes").text


def test_a_program_with_a_session_is_answered_as_ever(world, anna, three):
    link = world.board(3)
    answer = anna.client.post(link, data={"move": "pass"})
    assert (answer.status_code, answer.location) == (303, link)


def test_saving_notes_keeps_the_move_and_playing_keeps_the_notes(world, anna, three):
    page = anna.press(f"{world.board(3)}?move=S-310", "Save the notes", notes="One", say="Hi")
    assert "Saved." in texts(page, "//*[@role='status']") and "One" in anna.get("/").text
    anna.press(page, "Play this move", notes="Two")
    assert world.game(3)["position"]["players"][0]["fields"] == [310]
    assert texts(anna.get("/games/3/notes"), "//textarea") == ["Two"]
    assert "Hi" in anna.get("/games/3").text


def test_an_older_tab_does_not_put_its_notes_back(world, anna, three):
    older = anna.get("/games/3/move")
    anna.press("/games/3/notes", notes="Newer")
    two_taps(anna, older)
    assert texts(anna.get("/games/3/notes"), "//textarea") == ["Newer"]


def test_notes_and_move_come_back_to_somebody_who_was_signed_out(world, anna, three):
    form = anna.fill(f"{world.board(3)}?move=S-310", "Save the notes", notes="Watch Venus")
    anna.press("/settings", "Sign out")
    page = form.send()
    assert page.status_code == 422 and texts(page, "//textarea[@readonly]") == ["Watch Venus"]
    assert texts(page, "//*[@data-text='notation']") == ["S-310"]


def test_notes_need_the_sessions_token_and_have_a_limit(world, anna, three):
    link = world.board(3)
    assert anna.client.post(link, data={"save": "", "notes": "Forged"}).status_code == 422
    assert "at most 2000" in anna.submit(link, save="", notes="x" * 2001).text


def test_a_games_new_name_is_for_its_giver_alone(world, anna):
    game = world.start("anna", "ben", title="Sunday", access=Access.OPEN)
    anna.press(f"/games/{game}/notes", title="Revenge")
    world.sent.clear()
    for _ in range(4):
        club.move(world, "anna")
        world.work()
        club.move(world, "ben")
        world.work()
    assert "Revenge" in world.last("anna", "turn").subject
    assert all("Revenge" in anna.get(path).text for path in ("/", f"/games/{game}"))
    assert not any(b"Revenge" in each.data for each in world.sent if each.to.startswith("ben"))
    ben = world.browser("ben")
    for path in "/", "/lobby", f"/games/{game}", f"/games/{game}/notes":
        assert "Sunday" in ben.get(path).text and "Revenge" not in ben.get(path).text
    for path in f"/api/v1/games/{game}", f"/games/{game}/record.txt":
        assert "Sunday" in anna.get(path).text
    anna.press(f"/games/{game}/notes", title=" ")
    assert "Sunday" in anna.get("/").text


def test_a_tournament_games_title_is_spelt_out_in_its_readers_language(world, anna):
    world.player("ben", language="de", confirmed=True)
    club.organise(world, ["anna", "ben", "cleo", "dan"], quiet=False)
    world.work()
    for path in "/games/1", "/games/1/replay":
        assert "Cup, round 1, table 1" in anna.get(path).text
    for movers in ["ben", "cleo", "dan"], ["anna"]:
        club.move(world, *movers)
        world.work()
        assert re.search(r"Cup, round 1, table \d", texts(anna.get("/"), "//main")[0])
    assert "Cup, round 1, table" in world.last("anna", "turn").subject
    assert "Cup, Runde 1, Tisch" in world.last("ben", "turn").subject
    club.settle_round(world, 1)
    assert world.last("anna", "over").links("/tournaments/1")
    assert "/games/1" in anna.get("/archive?title=Cup,+round+1,+table+1").text


def test_pages_call_their_reader_you_and_name_the_rivals(world, anna):
    game = world.start("anna", "ben", "cleo", position=position([305], [310], [900]))
    assert "It is your move." in anna.get(f"/games/{game}").text
    assert "It is your move." not in world.browser("ben").get(f"/games/{game}").text
    world.play(game, "pass")
    assert "Against Ben and Cleo" in texts(anna.get("/"), "//main")[0]
