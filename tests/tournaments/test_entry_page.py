"""Creating, entering and leaving on the pages, and by the link in a tournament's mails."""

import pytest

from harness import club
from pbem.services.tournaments import finding
from pbem.store.tournaments import Format, Status
from tests.tournaments.pages import PAGE, found, lines, link, started, status, words

THREE = ["anna", "ben", "cleo"]


@pytest.fixture
def database(sqlite):
    return sqlite


def test_a_championship_of_14_ends_by_itself_with_two_silent_and_one_away(world):
    members = club.names(14)
    silent, away = members[:2], members[2]
    listed = ", ".join(f"{name.title()} <{name}@example.org>" for name in members)
    world.browser("olga").press("/tournaments/new", title="Club", guests=listed, plays=False)
    for name in members:
        world.player(name, notify="never")  # Drawing their turn mails would take most of the time.
        world.browser().press(world.last(name, "entry").link("/entry/"), "Accept")
    world.reply(world.last(away, "round"), "vacation 22")
    browsers = {name: world.browser(name) for name in members[2:]}

    for day in range(4 * 22):
        with world.site.reading() as tx:
            if finding.get(tx, 1).ended_at:
                break
            tables = {
                game.id: {seat.player.name.lower(): seat.open_ask for seat in game.seats}
                for game in club.running_games(tx, 1)
            }
        absent = {*silent, away} if day <= 20 else set(silent)
        for game, asks in tables.items():
            for name in (each for each in asks.keys() - absent if asks[each]):
                if asks.keys() & absent:
                    club.move(world, name, only_in=game)
                else:  # The test is about the tournament, so most games are short.
                    browsers[name].press(f"/games/{game}", "Resign")
                    break
        world.after(hours=23)

    page = world.browser().get(world.last("olga", "ranking").link("/entry/"))
    order = [name for _rank, name in lines(page)]
    assert f"{order[0].title()} has won" in words(page)
    assert set(order[-2:]) == set(silent) and len(found(page, "//tr[@class='out']")) == 2
    assert status(world, away) is Status.PLAYING


def test_a_long_list_fits_the_form_and_a_refusal_keeps_all(world):
    olga = world.browser("olga")
    row = "Åsa-Märta Müller-Lüdenscheidt\tСветлана Александровна\t{}.mueller@mail.example.org\r\n"
    listed = "".join(row.format(name) for name in club.names(200))
    typed = {"title": "Cup", "guests": listed, "format": "groups", "plays": False}
    page = olga.press("/tournaments/new", **typed, move_hours="168", day="2027-03-09")
    assert page.status_code == 422 and "from 35 to 180 days" in page.text
    page = olga.press(page, "Create the tournament", round_days="40")
    assert "200 guests are invited" in words(page) and "Tuesday 9 March" in words(page)
    assert "Groups and a final" in words(page) and "about 2 rounds" in words(page)
    again = olga.press(f"{PAGE}/organise", "Send the invitations", guests=listed)
    assert "and 185 more" in words(again) and "mueller@" not in again.text


@pytest.mark.parametrize(
    ("typed", "said"),
    [({"day": "soon"}, "a day like"), ({"guests": "a@example.org\nBen"}, "“Ben” has no email")],
)
def test_what_cannot_be_read_is_named(world, typed, said):
    assert said in words(world.browser("olga").press("/tournaments/new", **typed))


def test_a_guest_answers_without_a_session_and_may_change_their_mind(world):
    club.organise(world, THREE, accepted=False)
    browser, mailed = world.browser(), world.last("anna").link("/entry/")
    assert "Tables of 2" in words(browser.get(mailed))
    assert "You have declined" in words(browser.press(mailed, "Decline"))
    page = browser.press(mailed, "Enter the tournament", name="Anna Berg")
    assert "You are in" in words(page) and found(page, "//li/bdi/text()") == ["Anna Berg"]
    browser.press(page, "Take my entry back")
    assert status(world, "anna") is Status.DECLINED


def test_the_mailed_link_gives_up_no_game_and_opens_no_controls(world):
    started(world, THREE)
    browser, mailed = world.browser(), world.last("anna", "round").link("/entry/")
    page = browser.get(mailed)
    assert not found(page, "//form") and "/m/" not in page.text
    assert link(page, "Sign in to leave") == f"/sign-in?then={PAGE}"
    assert world.guest.post(mailed, data={"answer": "decline"}).status_code == 422
    assert status(world, "anna") is Status.PLAYING
    organisers = browser.get(world.last("olga", "round").link("/entry/"))
    assert browser.get(link(organisers, "Organise")).request.path == "/sign-in"


def test_an_invitation_waits_on_my_games_and_leaving_is_confirmed(world):
    club.organise(world, THREE, accepted=False, format=Format.ROUND_ROBIN)
    for name in THREE:
        anna = world.browser(name)
        anna.press(link(anna.get("/"), "Answer"), "Accept")
    world.work()
    assert "Round 1 of 1" in words(anna.get("/"))
    assert "tick the box" in words(anna.submit(f"{PAGE}/leave"))
    page = anna.press(PAGE, "Give up my games and leave", sure=True)
    assert "You have left this tournament" in words(page)
    world.work()
    assert club.table(world, 1)[0][-1] == ("cleo", 0)


def test_an_open_tournament_is_found_from_the_lobby_and_one_by_invitation_is_not(world):
    olga, nobody = world.browser("olga"), world.browser()
    olga.press("/tournaments/new", title="For all", access="open")
    olga.press("/tournaments/new", title="Among us")
    listed = nobody.get(link(nobody.get("/lobby"), "Tournaments"))
    assert "Among us" not in listed.text and "Among us" in olga.get("/tournaments").text
    assert link(nobody.get(link(listed, "For all")), "Sign in to enter") == f"/sign-in?then={PAGE}"
    anna = world.browser("anna")
    assert "2 players have entered" in words(anna.press(PAGE, "Enter the tournament"))
    assert "by invitation" in words(anna.get("/tournaments/2"))
    assert anna.submit("/tournaments/2/answer", answer="accept").status_code == 422


def test_a_leagues_next_season_is_left_and_entered_without_touching_this_one(world):
    started(world, THREE, format=Format.LEAGUE)
    browser, mailed = world.browser(), world.last("anna", "round").link("/entry/")
    browser.press(mailed, "Stay out of the next season")
    assert [status(world, "anna", season) for season in (1, 2)] == ["playing", "declined"]
    page = browser.press(mailed, "Enter the next season", name="Anna")
    assert status(world, "anna", 2) is Status.PLAYING
    assert link(browser.get(link(page, "Season 2")), "Season 1") == PAGE
    ben = world.browser("ben")
    assert ben.get("/tournaments").text.count("season 2") == 0
    ben.press(PAGE, "Stay out of the next season")
    assert status(world, "ben", 2) is Status.DECLINED
