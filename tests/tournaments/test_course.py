"""From the draw to the winner, with no act of the organiser."""

from collections import Counter
from datetime import timedelta
from itertools import combinations

import pytest
from sqlalchemy import select

from harness import club
from pbem.services.play import breaks
from pbem.services.tournaments import course, entering, finding, games
from pbem.store.games import Game
from pbem.store.tournaments import Format, Pairing, Settled, Stage, Status


def pairings(world):
    with world.site.reading() as tx:
        return tx.db.scalars(select(Pairing).order_by(Pairing.id)).all()


def stored(world, tournament_id=1):
    with world.site.reading() as tx:
        return finding.get(tx, tournament_id)


def statuses(world, *names, tournament_id=1):
    with world.site.reading() as tx:
        return [club.part(tx, tournament_id, name).status for name in names]


@pytest.mark.parametrize(
    ("form", "count", "size"),
    [
        (Format.SWISS, 7, 2),
        (Format.SWISS, 14, 4),
        (Format.SWISS, 5, 3),
        (Format.ROUND_ROBIN, 5, 3),
        (Format.GROUPS, 8, 2),
    ],
)
def test_the_strongest_wins_and_each_has_one_mail_a_round(world, form, count, size):
    members = club.names(count)
    club.play_out(world, club.organise(world, members, format=form, table_size=size))

    assert club.table(world, 1)[0][0][0] == members[-1]
    assert world.last(members[-1], "ranking").subject == "You have won! · Cup"
    assert f"{members[-1].title()} has won" in world.last("olga", "ranking").subject
    kinds = Counter((mail.to, mail.kind) for mail in world.sent)
    for name in [*members, "olga"]:
        assert kinds[f"{name}@example.org", "round"] == stored(world).round == stored(world).rounds
        assert kinds[f"{name}@example.org", "ranking"] == 1
        assert not kinds[f"{name}@example.org", "start"]


def test_a_round_robin_pairs_everybody_and_its_games_have_no_host_and_a_given_beginner(world):
    club.organise(world, club.names(5), format=Format.ROUND_ROBIN)
    world.work()
    found = pairings(world)
    assert sorted(sorted(p.entrants) for p in found) == [
        list(p) for p in combinations(range(2, 7), 2)
    ]
    assert set(Counter(p.entrants[0] for p in found).values()) == {2}
    with world.site.reading() as tx:
        for game in tx.db.scalars(select(Game)):
            assert (game.host, game.latecomers, game.share_token) == (None, False, None)
            assert game.state.position.active == 0


def test_a_game_that_is_running_on_the_last_day_is_called_whatever_stops_its_clock(world):
    club.organise(world, ["anna", "ben", "cleo"], format=Format.ROUND_ROBIN, round_days=6)
    world.work()
    with world.site.writing() as tx:
        for name in "anna", "ben":
            breaks.vacation(tx, club.member(tx, name), 20)
        for game in club.running_games(tx, 1):
            game.paused = True
    for _ in range(6):
        club.move(world, "cleo")
        world.after(days=1)
    assert stored(world).stage is Stage.RUNNING

    mails = world.after(hours=6)

    assert {p.settled for p in pairings(world)} == {Settled.CALLED}
    assert statuses(world, "anna", "ben", "cleo") == [Status.PLAYING] * 3
    assert sum(points for _name, points in club.table(world, 1)[0]) == 6
    assert [mail.kind for mail in mails] == ["ranking"] * 4
    assert "by the judge's call" in world.last("anna").words
    assert "called" in world.guest.get("/games/1/record.txt").text.lower()


def test_a_turn_mail_promises_no_time_beyond_the_round(world):
    club.organise(
        world, ["anna", "ben", "cleo"], quiet=False, round_days=5, format=Format.ROUND_ROBIN
    )
    with world.site.writing() as tx:
        breaks.vacation(tx, club.member(tx, "anna"), 20)
    assert "Saturday 6 March, 18:00" in world.last("anna", "turn").words


def test_who_goes_silent_is_withdrawn_and_loses_all_games_to_come(world):
    active = ["ben", "cleo", "dan"]
    club.organise(world, ["anna", *active], format=Format.ROUND_ROBIN, at_once=1)
    world.work()
    for _ in range(8):
        club.move(world, *active)
        world.after(hours=13)
    assert statuses(world, "anna", *active) == [Status.GONE, *[Status.PLAYING] * 3]
    assert "You are withdrawn" in world.last("anna", "bulletin").subject

    club.play_out(world, 1)

    assert club.table(world, 1)[0] == [("dan", 6), ("cleo", 4), ("ben", 2), ("anna", 0)]
    assert Counter(p.settled for p in pairings(world))[Settled.UNPLAYED] == 2
    assert sum(m.kind == "round" and m.to == "anna@example.org" for m in world.sent) == 1


def test_who_neglects_one_game_but_moves_in_others_loses_only_that(world):
    club.organise(world, ["anna", "ben", "cleo"], format=Format.ROUND_ROBIN)
    world.work()
    with world.site.reading() as tx:
        kept = next(
            g for g in club.running_games(tx, 1) if "Anna" in [s.player.name for s in g.seats]
        )
    for _ in range(8):
        club.move(world, "anna", only_in=kept.id)
        club.move(world, "ben", "cleo")
        world.after(hours=13)
    assert sum(p.settled is not None for p in pairings(world)) == 1
    assert statuses(world, "anna") == [Status.PLAYING]


def test_a_whole_round_without_a_move_withdraws_too(world):
    club.organise(world, club.names(6), round_days=5, move_hours=24)
    world.work()
    silent, *active = club.names(6)
    for _ in range(2):
        club.move(world, *active)
        club.move(world, *active)
        world.wait(hours=25)
        club.move(world, *active)
        world.after(seconds=1)
    club.move(world, *active)
    club.settle_round(world, 1)
    assert statuses(world, silent, *active) == [Status.GONE, *[Status.PLAYING] * 5]
    assert sorted(len(p.entrants) for p in pairings(world) if p.round == 2) == [1, 2, 2]


def test_too_few_call_it_off_and_everybody_is_told(world):
    club.organise(world, ["anna", "ben", "cleo"], accepted=False)
    world.reply(world.last("anna", "entry"), "accept")
    mails = world.after(days=7, hours=6)
    assert stored(world).stage is Stage.CALLED_OFF
    assert len(mails) == 4
    assert all("Fewer than three" in mail.words for mail in mails)


def test_it_starts_on_its_day_without_those_who_never_answered(world):
    club.organise(world, club.names(4), accepted=False)
    for name in club.names(3):
        world.reply(world.last(name, "entry"), "yes")
    world.after(days=7, hours=5)
    assert stored(world).stage is Stage.ENTERING
    world.after(hours=1)
    assert len(club.table(world, 1)[0]) == 3
    (late,) = world.reply(world.last(club.names(4)[3], "entry"), "accept")
    assert "has started" in late.words


def test_a_step_that_is_cut_off_is_taken_again_and_no_game_is_opened_twice(world, monkeypatch):
    monkeypatch.setattr(games, "BATCH", 4)
    club.organise(world, club.names(5), format=Format.ROUND_ROBIN)
    seeds = world.seeds

    def dying():
        for number, seed in enumerate(seeds):
            yield None if number == 7 else seed  # A game cannot be stored without one.

    world.seeds = dying()
    while course.step_next(world.site):
        pass
    assert sum(p.game_id is not None for p in pairings(world)) == 4

    world.after(minutes=10)

    with world.site.reading() as tx:
        assert len(club.running_games(tx, 1)) == len(pairings(world)) == 10
    assert set(Counter(m.to for m in world.sent if m.kind == "round").values()) == {1}


def test_computer_players_take_part(world):
    club.organise(world, ["anna", "bot:easy", "bot:easy"], format=Format.ROUND_ROBIN, round_days=5)
    world.work()
    world.after(days=6)
    assert stored(world).stage is Stage.FINISHED
    assert sum(points for _name, points in club.table(world, 1)[0]) == 6


def test_a_league_runs_three_seasons(world):
    members = club.names(10)
    club.organise(world, members, format=Format.LEAGUE, open=True)
    world.after(days=7, hours=6)
    with world.site.writing() as tx:
        zora = club.member(tx, "zora")
        zora.confirmed = True
        entering.enter(tx, 1, zora)
    club.play_out(world, 1)
    first = {n: [name for name, _ in rows] for n, rows in club.table(world, 1).items()}
    assert "The next season starts on Thursday 11 March" in world.last(first[1][0]).words
    leaver = first[2][2]
    world.reply(world.last(leaver, "ranking"), "leave")

    world.after(days=3)
    second = {n: {name for name, _ in rows} for n, rows in club.table(world, 2).items()}
    assert second[1] == {*first[1][:-1], first[2][0]}
    assert second[2] == {first[1][-1], *first[2][1:], "zora"} - {leaver}

    club.play_out(world, 2)
    world.after(days=3)
    club.play_out(world, 3)
    assert club.table(world, 3)[1][0][0] == "zora"
    assert world.last("zora", "ranking").subject == "You have won! · Cup, season 3"
    assert stored(world, 4).starts_at == stored(world, 3).ended_at + timedelta(days=3)
