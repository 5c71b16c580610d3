import pytest
from sqlalchemy import select

from pbem.search.computer import Level
from pbem.services.archive import filing, finding
from pbem.services.games import log
from pbem.services.play import seating
from pbem.store.archive import NameWord
from pbem.store.games import Access
from tests.archive.playing import confirm, found, player, player_id, rename, resign, search, won


def test_each_filter_finds_its_games_and_filters_combine(world):
    first = won(world, "anna", "ben", title="Freitagsrunde in München", turns=25)
    world.wait(days=1)
    second = won(world, "ben", "anna", "cleo", title="Club 7", turns=101)
    world.wait(days=1)
    third = resign(world, world.start("cleo", "ben", title="100% sand, run, under"), "cleo")
    closed = resign(world, world.start("dan", "bot:easy", "bot:easy"), "dan")
    expected = [
        ({}, [closed, third, second, first]),
        ({"player": "anna"}, [second, first]),
        ({"player": "CL"}, [third, second]),
        ({"winner": "Ben"}, [third, second]),
        ({"title": "RUNDE"}, [first]),  # The third has its fragments, but not the word.
        ({"title": "munchen freitag"}, [first]),
        ({"title": "7"}, [second]),
        ({"title": "ub"}, []),
        ({"title": "100%"}, [third]),
        ({"title": "' OR 1=1 --"}, []),
        ({"title": f"Partie {closed}"}, [closed]),
        ({"since": "2027-03-02", "until": "2027-03-02"}, [second]),
        ({"until": "2027-03-02"}, [second, first]),
        ({"players": "3"}, [closed, second]),
        ({"length": "1-25", "player": "anna"}, [first]),
        ({"length": "over-100"}, [second]),
        ({"ending": "last-left"}, [third]),
        ({"ending": "closed"}, [closed]),
        ({"player": "anna", "winner": "ben", "players": "3", "title": "club"}, [second]),
        ({"player": "anna", "ending": "last-left"}, []),
        ({"sort": "oldest"}, [first, second, third, closed]),
        ({"sort": "longest", "player": "ben"}, [second, first, third]),
        ({"sort": "shortest", "player": "ben", "since": "2027-03-02"}, [third, second]),
    ]
    for arguments, games in expected:
        assert found(world, **arguments) == games, arguments


def test_pages_lead_through_public_and_own_private_games_and_back(world, monkeypatch):
    monkeypatch.setattr(finding, "COMMON", 3)  # The public games are many, the private few.
    games = []
    for number, turns in enumerate((5, 9, 5, 7, 5, 9, 2)):
        access = Access.PRIVATE if number % 3 == 1 else Access.OPEN
        games.append((turns, won(world, "anna", "ben", turns=turns, access=access)))
        world.wait(hours=-(number % 2))  # So that some end in the same second.
    by_date, by_length = [game for _, game in games], [game for _, game in sorted(games)]
    orders = {"oldest": by_date, "newest": by_date[::-1]}
    orders |= {"shortest": by_length, "longest": by_length[::-1]}
    for sort, expected in orders.items():
        asked = {"viewer": "anna", "size": 3, "sort": sort, "since": "2027-03-01"}
        pages = [search(world, **asked).page]
        while pages[-1].next:
            pages.append(search(world, cursor=pages[-1].next, **asked).page)
        assert [game for page in pages for game in page.game_ids] == expected, sort
        assert pages[0].previous is None
        assert [search(world, cursor=p.previous, **asked).page for p in pages[1:]] == pages[:-1]


def test_private_games_are_found_by_their_players_alone(world):
    finished = won(world, "anna", "ben", title="Hush", access=Access.PRIVATE)
    running = world.start("anna", "ben", title="Hush", access=Access.PRIVATE)
    confirm(world, "otto")
    for arguments in ({}, {"title": "hush"}, {"player": "anna"}, {"players": "2"}):
        for show, game in ("finished", finished), ("running", running):
            assert found(world, "ben", show=show, **arguments) == [game]
            assert found(world, "otto", show=show, **arguments) == []
            assert found(world, show=show, **arguments) == []


def test_running_games_have_a_shelf_of_their_own(world):
    won(world, "anna", "ben", title="Büro")
    first = world.start("anna", "ben", title="Büro")
    world.wait(days=1)
    second = world.start("anna", "ben")
    with world.site.writing() as tx:
        seating.sit(tx, log.lock(tx, second), Level.EASY)
    expected = [
        ({}, [second, first]),
        ({"sort": "oldest"}, [first, second]),
        ({"title": "BURO", "player": "ben"}, [first]),
        ({"players": "3"}, [second]),
        ({"since": "2027-03-02"}, [second]),
        ({"until": "2027-03-01"}, [first]),
    ]
    for arguments, games in expected:
        assert found(world, show="running", **arguments) == games, arguments
    cursor = search(world, show="running", size=1).page.next
    assert search(world, show="running", size=1, cursor=cursor).page.game_ids == (first,)


def test_a_new_name_finds_old_games_and_namesakes_are_told_apart(world):
    annas, cleos = won(world, "anna", "ben"), won(world, "cleo", "ben")
    rename(world, "anna", "Zoë")
    rename(world, "ben", "Zoey")
    assert search(world, player="anna").unclear == {"player": []}
    assert found(world, player="zoe") == [annas]
    rename(world, "cleo", "Zoe")
    assert len(search(world, winner="zoe").unclear["winner"]) == 2
    assert found(world, winner=f"Cleo #{player_id(world, 'cleo')}") == [cleos]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_days_are_those_of_the_viewers_time_zone(world):
    game = won(world, "anna", "ben")
    with world.site.writing() as tx:
        player(tx, "anna").time_zone = "Pacific/Auckland"
    assert found(world, "anna", since="2027-03-02") == [game]
    assert found(world, "ben", since="2027-03-02") == []


def test_any_word_of_a_name_finds_its_games(world):
    annas, cleos = won(world, "anna", "ben"), won(world, "cleo", "ben")
    rename(world, "anna", "Anna Müller-Lüdenscheidt")
    rename(world, "cleo", "cleo.mueller")
    for typed in ("Müller", "ludensch", "Müller, Anna", "a mull", "Müller-Lüdenscheidt"):
        assert found(world, player=typed) == found(world, winner=typed) == [annas], typed
    assert found(world, player="Mueller") == [cleos]
    assert len(search(world, player="mu").unclear["player"]) == 2
    for typed in ("Cleo Müller", "scheidt", "--"):
        assert search(world, player=typed).unclear == {"player": []}, typed
    rename(world, "anna", "Anna Schmidt")
    assert search(world, player="Müller").unclear == {"player": []}
    assert found(world, player="schmidt") == [annas]
    with world.site.writing() as tx:
        filing.forget(tx, player(tx, "anna"))
        assert set(tx.db.scalars(select(NameWord.word))) == {"ben", "cleo", "mueller"}
