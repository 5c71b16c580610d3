from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from openskill.models import PlackettLuce
from sqlalchemy import delete, select, text, update

from harness.programs import eventually
from pbem.cli import main
from pbem.search.computer import Level
from pbem.services.accounts import players
from pbem.services.archive import filing, profiles, ratings
from pbem.services.base import user_input
from pbem.services.games import log
from pbem.services.play import seating
from pbem.store.archive import Profile, Rating, Tag
from pbem.store.games import Access, Agent, Seat
from tests.archive.playing import (
    confirm,
    found,
    move,
    player,
    player_id,
    points,
    profile,
    resign,
    signed,
    standings,
    under_way,
    win,
    won,
)

one_database = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def first_game(*ranks):
    """The points that openskill gives newcomers for these ranks."""
    model = PlackettLuce()
    rated = model.rate([[model.rating()] for _ in ranks], ranks=list(ranks))
    return [round(1000 + 40 * each.ordinal()) for (each,) in rated]


def rebuild(world):
    with world.site.writing() as tx:
        return ratings.rebuild(tx)


def test_a_game_is_rated_once_with_those_who_resigned_last(world):
    game = under_way(world, "anna", "ben", "cleo", "dan", "bot:easy")
    win(world, resign(world, game, "cleo"))
    with world.site.writing() as tx:
        filing.file(tx, log.lock(tx, game))
    assert points(world, "anna", "ben", "cleo", "dan") == first_game(0, 1, 2, 1)
    anna, cleo = profile(world, "anna"), profile(world, "cleo")
    assert (anna.games, anna.wins, cleo.games, cleo.wins) == (1, 1, 1, 0)


@one_database
def test_the_last_one_left_wins_but_does_not_sign(world):
    resign(world, under_way(world, "anna", "ben"), "ben")
    assert points(world, "anna", "ben") == first_game(0, 1)
    assert signed(world) == []


def test_who_leaves_before_their_first_move_is_left_out_also_by_a_rebuild(world):
    win(world, resign(world, world.start("anna", "ben", "cleo"), "cleo"))
    assert points(world, "anna", "ben", "cleo") == [*first_game(0, 1), None]
    before = standings(world)
    rebuild(world)
    assert standings(world) == before


@one_database
def test_beating_the_computer_signs_once_and_is_not_rated(world):
    first = won(world, "anna", "bot:strong")
    won(world, "anna", "bot:strong")
    won(world, "bot:easy", "anna", "ben")
    assert points(world, "anna", "ben") == [None, None]
    assert (profile(world, "anna").games, profile(world, "anna").wins) == (3, 2)
    assert signed(world) == [("Anna", first)]


@one_database
def test_a_latecomer_wins_and_signs_but_is_left_out_of_the_rating(world):
    game = under_way(world, "anna", "ben")
    confirm(world, "cleo")
    with world.site.writing() as tx:
        seating.sit(tx, log.lock(tx, game), player(tx, "cleo"))
    win(world, resign(world, game, "ben"), seat=2)
    assert points(world, "anna", "ben", "cleo") == [*first_game(0, 1), None]
    assert profile(world, "cleo").wins == 1
    assert signed(world) == [("Cleo", game)]


@one_database
@pytest.mark.parametrize(
    ("computer_moves", "holds_the_seat", "own_win"),
    [(0, True, False), (2, False, False), (1, False, True)],
)
def test_a_seat_taken_over_ranks_last(world, computer_moves, holds_the_seat, own_win):
    game_id = world.start("anna", "ben")
    with world.site.writing() as tx:
        game = log.lock(tx, game_id)
        for _ in range(computer_moves):
            move(tx, game, 0, "pass", agent=Agent.COMPUTER)
        if holds_the_seat:
            seating.hand_over(tx, game.seats[0], Level.STRONG)
    win(world, game_id)
    assert points(world, "anna", "ben") == first_game(*((0, 1) if own_win else (1, 0)))
    assert len(signed(world)) == len(found(world, winner="anna")) == own_win


def test_a_private_first_win_is_signed_for_its_players_alone(world):
    secret = won(world, "anna", "ben", access=Access.PRIVATE)
    won(world, "anna", "cleo", access=Access.PRIVATE)
    assert signed(world) == signed(world, "cleo") == []
    assert points(world, "anna", "ben") == [None, None]
    public = won(world, "anna", "cleo")
    assert signed(world) == signed(world, "cleo") == [("Anna", public)]
    assert signed(world, "anna") == signed(world, "ben") == [("Anna", secret)]


def test_a_rebuild_gives_the_same_figures_from_nothing(world, monkeypatch):
    monkeypatch.setattr(ratings, "BATCH", 2)
    won(world, "anna", "ben")
    won(world, "ben", "cleo", access=Access.PRIVATE)
    world.wait(days=-1)  # The clock does not decide the order.
    won(world, "cleo", "anna", "bot:easy", "ben")
    before = standings(world)
    with world.site.writing() as tx:
        tx.db.execute(delete(Rating))
        tx.db.execute(update(Profile).values(mu=1, sigma=1, points=1, games=9, private_wins=9))
    assert rebuild(world) == (3, 3)
    assert standings(world) == before


@one_database
def test_the_command_rebuilds(world, tmp_path):
    won(world, "anna", "ben")
    with world.site.writing() as tx:
        tx.db.execute(update(Profile).values(points=None))
    result = CliRunner().invoke(main, ["rebuild-ratings"], env={"PBEM_DATA_DIR": str(tmp_path)})
    assert result.output == "Finished games: 1. Rated players: 2.\n"
    assert points(world, "anna", "ben") == first_game(0, 1)


def test_a_forgotten_player_is_gone_and_the_others_keep_everything(world):
    games = [won(world, "anna", "ben"), won(world, "anna", "cleo"), won(world, "cleo", "ben")]
    secret = won(world, "anna", "ben", access=Access.PRIVATE)
    anna, before = player_id(world, "anna"), standings(world)
    with world.site.writing() as tx:
        filing.forget(tx, player(tx, "anna"))
        tx.db.execute(update(Seat).where(Seat.player_id == anna).values(player_id=None))
        player(tx, "anna").name = "Anna, renamed"
    others = [[row for row in rows if row.player_id != anna] for rows in before]
    assert standings(world) == others
    rebuild(world)
    assert standings(world) == others
    assert found(world, "ben", sort="oldest") == [*games, secret]
    assert signed(world, "ben") == [("Cleo", games[2])]
    assert world.guest.get(f"/players/{anna}").status_code == 404
    with world.site.reading() as tx:
        tags = tx.db.execute(select(Tag.audience, Tag.term)).all()
    assert not [
        tag for tag in tags if tag.audience == anna or tag.term in (f"p:{anna}", f"w:{anna}")
    ]


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_two_games_of_one_player_that_end_at_once_both_count(world):
    first, second = world.start("anna", "ben"), world.start("cleo", "anna")

    def somebody_waits():
        with world.site.reading() as tx:
            return tx.db.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted"))

    with ThreadPoolExecutor() as pool:
        with world.site.writing() as tx:
            move(tx, log.lock(tx, first), 0, "T1")
            other = pool.submit(win, world, second, seat=1)
            eventually(somebody_waits, "the second game to wait for the first")
        other.result()
    assert (profile(world, "anna").wins, profile(world, "anna").rated_games) == (2, 2)
    assert signed(world) == [("Anna", first)]
    live = standings(world)
    rebuild(world)
    assert standings(world) == live


def test_equal_points_share_a_rank_and_a_viewer_below_the_leaders_sees_their_own(
    world, monkeypatch
):
    monkeypatch.setattr(profiles, "LEADERS", 2)
    won(world, "anna", "ben")
    won(world, "cleo", "dan")
    with world.site.reading() as tx:
        board = profiles.leaderboard(tx, player(tx, "dan"))
        shown = [(each.profile.player.name, each.rank) for each in board]
    assert shown == [("Cleo", 1), ("Anna", 1), ("Dan", None)]


@one_database
def test_a_stranger_has_no_profile_until_confirmed(world):
    with world.site.writing() as tx:
        stranger = players.known_or_new(tx, user_input.contact("sam@example.org")).id
    assert world.guest.get(f"/players/{stranger}").status_code == 404
    assert "Nobody here is called" in world.guest.get("/archive?player=sam").text
    confirm(world, "sam")
    assert "Sam has not finished" in world.guest.get(f"/players/{stranger}").text
