import pytest

from harness import club
from pbem.store.tournaments import Format, Status
from tests.tournaments.pages import ORGANISE, PAGE, found, link, started, status, words
from tests.web.test_safety import routes

FOUR = ["anna", "ben", "cleo", "dan"]


@pytest.fixture
def database(sqlite):
    return sqlite


def page_of(olga, name):
    return olga.get(link(olga.get(ORGANISE), name))


def test_before_the_start_a_typo_is_mended_and_the_start_chosen(world):
    club.organise(world, ["anna", "ben", "typo"], accepted=False)
    olga = world.browser("olga")
    world.player("typo", bounces=1)
    world.player("ben", name="Ben Secret")
    page = olga.get(ORGANISE)
    assert "Mail does not reach them 1" in words(page) and "Secret" not in page.text
    olga.press(page_of(olga, "typ…@"), "Withdraw the invitation")
    page = olga.press(
        ORGANISE, "Send the invitations", guests="bot:easy bot:easy\ncleo@example.org"
    )
    assert "Withdrawn by you 1" in words(page) and "Taking part 2" in words(page)
    assert "Friday 12 March" in words(olga.press(page, "Start on this day", day="12.3.2027"))
    olga.press(PAGE, "Enter the tournament")
    assert "tick the box" in words(olga.submit(f"{ORGANISE}/start"))
    assert "being drawn" in words(olga.press(ORGANISE, "Start with 3 players", sure=True))
    world.work()
    assert "Round 1 of 3" in words(olga.get(PAGE)) and status(world, "anna") is Status.LAPSED


def test_a_league_is_ended_from_its_running_season(world):
    started(world, FOUR, format=Format.LEAGUE)
    olga = world.browser("olga")
    olga.press(page_of(olga, "end the league"), "End the league", sure=True)
    club.play_out(world, 1)
    assert "the league's last season" in words(olga.get(PAGE))


def test_players_are_withdrawn_taken_back_and_replaced(world):
    started(world, FOUR)
    olga = world.browser("olga")
    anna = page_of(olga, "Anna")
    assert "tick the box" in words(olga.submit(f"{anna.request.path}/remove"))
    olga.press(anna, "Withdraw this player", sure=True)
    assert status(world, "anna") is Status.REMOVED
    olga.press(page_of(olga, "Anna"), "Take this player back")
    assert status(world, "anna") is Status.PLAYING

    olga.press(page_of(olga, "Ben"), guests="Eva <eva@example.org>", sure=True)
    offer = world.browser().get(world.last("eva").link("/entry/"))
    assert "the place and the points of Ben" in words(offer)
    assert "Eva has taken the place" in words(world.browser().press(offer, "Accept"))
    olga.press(page_of(olga, "Cleo"), level="easy", sure=True)
    assert [status(world, name) for name in ("ben", "cleo")] == [Status.REPLACED] * 2
    assert len(found(olga.get(link(olga.get(PAGE), "All news")), "//ol/li")) == 4


def test_a_replaced_player_cannot_take_their_seat_back(world):
    started(world, FOUR, table_size=4)
    olga = world.browser("olga")
    olga.press(page_of(olga, "Ben"), level="easy", sure=True)
    world.work()
    page = world.browser("ben").get("/games/1")
    assert "given your place to another" in words(page)
    assert "Take my seat back" not in page.text and ">Resign<" not in page.text


def test_a_round_is_extended_all_are_written_to_and_a_result_is_corrected(world):
    started(world, FOUR, format=Format.ROUND_ROBIN, at_once=1)
    olga = world.browser("olga")
    assert "choose a day after" in words(olga.press(ORGANISE, "Extend it to this day", sure=True))
    olga.press(ORGANISE, "Extend it to this day", day="2027-03-30", sure=True)
    assert "Tuesday 30 March" in words(olga.get("/games/1"))
    olga.press(ORGANISE, text="<b>Prizes</b>: ask olga@example.org", sure=True)
    assert "ask olga@example.org" in world.last("anna", "bulletin").words
    assert "<b>Prizes</b>: ask olg…@example.org" in words(olga.get(PAGE))

    club.settle_round(world, 1)
    form = olga.get(link(page_of(olga, "Anna"), "Correct it"))
    both = found(form, "//input[@name='winners']/@value")
    assert "result already" in words(olga.press(form, text="Agreed"))
    assert "The reason: Agreed" in words(olga.press(form, winners=both, text="Agreed"))
    assert dict(club.table(world, 1)[0])["anna"] == 1
    assert found(olga.get(f"{PAGE}/cross-table"), "//td/a/b/text()").count("1†") == 2


def test_nobody_else_gets_at_the_controls_and_no_page_shows_an_address_or_markup(world):
    started(world, FOUR)
    club.settle_round(world, 1)
    olga, anna = world.browser("olga"), world.browser("anna")
    world.player("ben", name="<i>Ben")
    with world.site.writing() as tx:
        ben = club.part(tx, 1, "ben")
        ben.tournament.title = "<i>Cup"
    pages = list(routes(world, "GET", {"tournament_id"}, participant_id=ben.id))
    assert f"{ORGANISE}/results/1" in pages
    for path in *pages, "/tournaments", "/", f"/entry/{ben.token}":
        page = olga.get(path)
        assert page.status_code == 200 and "ben@" not in page.text, path
        assert page.mimetype != "text/html" or "<i>" not in page.text, path
        assert ben.token in path or ben.token not in page.text, path
        assert anna.get(path).status_code == (422 if "/organise" in path else 200), path
    for path in routes(world, "POST", {"tournament_id"}):
        if "/organise" in path:
            assert "Only the organiser" in words(anna.submit(path, sure="on")), path
