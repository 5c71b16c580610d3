"""The standings, the cross-table, the games' pages, the archive and the spreadsheets."""

import csv
import io

import pytest

from harness import club
from pbem.services.tournaments import finding, forecast, spreadsheets
from pbem.store.tournaments import Format
from tests.tournaments.pages import PAGE, found, lines, link, started, words

THREE = ["anna", "ben", "cleo"]


def test_long_standings_are_paged_and_my_line_is_on_each_page(world):
    started(world, club.names(23))
    club.settle_round(world, 1)
    order = list(enumerate((name for name, _points in club.table(world, 1)[0]), 1))
    last, first = world.browser(order[-1][1]), world.browser(order[0][1])
    page = last.get(PAGE)
    assert lines(page) == [*order[:20], order[-1]]
    assert lines(first.get(link(page, "Next page"))) == [order[0], *order[20:]]
    assert lines(world.guest.get(f"{PAGE}?page=9")) == order[20:]
    crossed = found(last.get(f"{PAGE}/cross-table"), "//ul[contains(@class, 'crossed')]/li")
    assert [len(each.findall("ul/li")) for each in crossed] == [2] * 21
    assert "2°" in words(last.get(f"{PAGE}/cross-table")) + words(
        last.get(f"{PAGE}/cross-table?page=2")
    )


def test_a_league_opens_at_my_division_and_marks_its_zones(world):
    started(world, club.names(22), format=Format.LEAGUE, at_once=1)
    club.settle_round(world, 1)
    lowest = world.browser(club.table(world, 1)[3][0][0])
    assert found(lowest.get(PAGE), "//caption/text()") == ["Division 3"]
    page = lowest.get(f"{PAGE}?page=1")
    assert found(page, "//caption/text()") == ["Division 1", "Division 2", "Division 3"]
    assert words(page).count("goes up") == 3 and "goes down" in words(page)


def test_the_grid_leads_to_each_game_and_marks_those_that_were_called(world):
    started(world, THREE, format=Format.ROUND_ROBIN, move_hours=336, round_days=70)
    assert found(world.guest.get(f"{PAGE}/cross-table"), "//td/a/b/text()") == ["…"] * 6
    club.move(world, *THREE, *THREE)
    world.after(days=71)
    page = world.guest.get(f"{PAGE}/cross-table")
    assert all(each.endswith("*") for each in found(page, "//td/a/b/text()"))
    for row in found(page, "//tbody/tr"):
        for address in row.xpath("td/a/@href"):
            assert row.findtext("th/bdi") in world.guest.get(f"/api/v1{address}").json["names"]
    assert len(set(found(page, "//td/a/@href"))) == 3


def test_a_games_pages_lead_to_its_tournament_and_say_when_it_ends(world):
    started(world, THREE, format=Format.ROUND_ROBIN)
    anna = world.browser("anna")
    move = anna.get(link(anna.get(PAGE), "Make your move"))
    assert move.request.path.startswith("/m/")
    game = link(anna.get(PAGE), "Play").removesuffix("/move")
    for page in move, anna.get(game), anna.get(f"{game}/replay"):
        assert link(page, "tournament") == PAGE and "Monday 22 March" in words(page)
    assert "Hand my seat over" not in anna.get(game).text
    assert "end of the round does not move" in words(anna.press(game, "Propose a pause"))


def test_a_finished_tournament_is_in_the_archive_and_on_profiles(world):
    club.organise(world, THREE, format=Format.ROUND_ROBIN)
    club.play_out(world, 1)
    nobody = world.browser()
    page = nobody.get(link(nobody.get(link(nobody.get("/archive"), "Tournaments")), "Cleo has won"))
    assert "Place 2" in words(nobody.get(link(page, "Ben")))


def test_lists_are_paged(world):
    for number in range(7):
        if number % 5 == 0:
            browser = world.browser(f"olga{number}")
        browser.press("/tournaments/new", title=f"Cup {number}", access="open")
    nobody = world.browser()
    rest = nobody.get(link(nobody.get("/tournaments"), "Next page"))
    assert found(rest, "//li//b/text()") == ["Cup 1", "Cup 0"]


@pytest.mark.parametrize("plan", list(Format))
def test_the_forecast_is_what_the_draw_makes(world, plan):
    started(world, club.names(7), format=plan, at_once=1)
    with world.site.reading() as tx:
        tournament = finding.get(tx, 1)
        assert forecast.rounds(tournament, 7) == tournament.rounds


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("de", ";")])
def test_the_spreadsheets_hold_the_results(world, language, separator):
    club.organise(world, THREE, format=Format.ROUND_ROBIN)
    club.play_out(world, 1)
    world.player("cleo", name='Jörg "J", Groß')
    world.player("ben", name="=1+1")

    def sheet(name):
        data = world.browser(language=language).get(f"{PAGE}/{name}.csv").data
        assert data.startswith(b"\xef\xbb\xbf")
        rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
        assert len({len(row) for row in rows}) == 1
        return rows[1:]

    points = {'Jörg "J", Groß': "4", "'=1+1": "2", "Anna": "0"}
    assert [tuple(row[2:4]) for row in sheet("standings")] == list(points.items())
    seats = [row[at : at + 2] for row in sheet("games") for at in (2, 4)]
    assert {n: str(sum(int(won) for who, won in seats if who == n)) for n in points} == points


def test_names_stay_text_in_a_spreadsheet():
    for name in "=A1", "+49", "-1", "@x", "\tx", "007", "1-2", "1e5", "Jan 2", "Mär-27", "TRUE":
        assert spreadsheets.text(name) == f"'{name}"
    for name in "Anna", "Özlem", "Jan", "Maria 2", "Anne-Marie", "李":
        assert spreadsheets.text(name) == name
    assert spreadsheets.text("a;=A1") == "a;'=A1"
