"""What a tournament does when its people, or the site, do the unusual."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from harness import club
from pbem.search.computer import Level
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Queue
from pbem.services.games import log
from pbem.services.lobby import declaring
from pbem.services.operating import backing_up, figures, people, readdressing, restoring, sweep
from pbem.services.play import seating, turns
from pbem.services.privacy import erasure
from pbem.services.tournaments import course, entering, finding, inviting, organising
from pbem.store.tournaments import Act, Bulletin, Format, Pairing, Status
from tests.tournaments.test_course import pairings, statuses, stored
from tests.tournaments.test_organising import FOUR, as_organiser, one_by_one


def steps(world):
    """Computer players stay where they are."""
    while course.step_next(world.site):
        pass


def offer(world, name, heir="eve"):
    with as_organiser(world) as (tx, cup):
        guest = user_input.contact(f"{heir}@example.org")
        organising.replace(tx, cup, club.part(tx, 1, name).id, guest)


def test_results_count_while_a_computer_plays_and_it_can_be_removed(world, caplog):
    club.organise(world, ["anna", "ben", "bot:easy"], format=Format.ROUND_ROBIN)
    steps(world)
    with world.site.writing() as tx:
        cup = finding.lock(tx, 1)
        (computer,) = (each for each in finding.participants(tx, cup) if each.computer)
        organising.remove(tx, cup, computer.id)
    steps(world)
    assert dict(club.table(world, 1)[0]) == {"anna": 2, "ben": 2, Level.EASY: 0}
    assert "could not move on" not in caplog.text


def test_computers_play_on_for_the_points_when_the_last_person_has_left(world):
    club.organise(world, ["anna", "bot:easy", "bot:easy"], table_size=3, at_once=1)
    steps(world)
    with world.site.writing() as tx:
        entering.leave(tx, club.part(tx, 1, "anna"))
    steps(world)
    world.wait(days=22)
    sweep.sweep(world.site)
    steps(world)
    assert sum(points for _name, points in club.table(world, 1)[0]) == 3


def test_of_two_who_are_withdrawn_together_neither_wins(world):
    one_by_one(world)
    with as_organiser(world) as (tx, cup):
        for each in tx.db.get(Pairing, 1).entrants:
            organising.remove(tx, cup, each)
    assert pairings(world)[0].settled and pairings(world)[0].winners == []


def test_who_is_replaced_cannot_throw_the_heirs_game(world):
    one_by_one(world)
    with world.site.writing() as tx:
        seat = club.running_games(tx, 1)[0].seats[0]
        game_id, token, former = seat.game_id, seat.open_ask.token, seat.player.name.lower()
        organising.replace(tx, finding.lock(tx, 1), club.part(tx, 1, former).id, Level.EASY)
    steps(world)
    with pytest.raises(RefusedError, match="given your place"), world.site.writing() as tx:
        seating.resign(tx, log.lock(tx, game_id), club.member(tx, former))
    with pytest.raises(RefusedError, match="given your place"), world.site.writing() as tx:
        turns.play(tx, turns.locked(tx, token), "pass")
    with world.site.writing() as tx:
        erasure.delete_account(tx, club.member(tx, former))
    world.work()
    assert world.game(game_id)["phase"] != "over" and world.game(game_id)["waiting_for"] == [1]


@pytest.mark.parametrize("since", ["declined", "readmitted", "last round", "program"])
def test_an_offer_of_a_place_does_not_stand_for_ever(world, since):
    one_by_one(world)
    with as_organiser(world) as (tx, cup):
        organising.remove(tx, cup, club.part(tx, 1, "dan").id)
    offer(world, "dan")
    with as_organiser(world) as (tx, cup):
        if since == "declined":
            entering.decline(tx, club.part(tx, 1, "eve"))
        if since == "readmitted":
            organising.readmit(tx, cup, club.part(tx, 1, "dan").id)
        if since == "program":
            declaring.declare(tx, club.member(tx, "eve"))
    for _ in range(2 * (since == "last round")):
        club.settle_round(world, 1)
    with pytest.raises(RefusedError), world.site.writing() as tx:
        entering.accept(tx, club.part(tx, 1, "eve"))


def test_no_program_comes_in_by_declaring_itself_later(world):
    one_by_one(world)
    with pytest.raises(RefusedError, match="leave it first"), world.site.writing() as tx:
        declaring.declare(tx, club.member(tx, "dan"))
    with as_organiser(world) as (tx, cup):
        organising.remove(tx, cup, club.part(tx, 1, "dan").id)
        declaring.declare(tx, club.member(tx, "dan"))
    with pytest.raises(RefusedError, match="no programs"), as_organiser(world) as (tx, cup):
        organising.readmit(tx, cup, club.part(tx, 1, "dan").id)


def test_an_organiser_gets_round_no_limit_by_replacing_or_readmitting(world, monkeypatch):
    monkeypatch.setattr(inviting, "MOST_COMPUTERS", 1)
    one_by_one(world)
    with pytest.raises(RefusedError, match="at most 1"), as_organiser(world) as (tx, cup):
        for name in "anna", "ben":
            organising.replace(tx, cup, club.part(tx, 1, name).id, Level.MASTER)
    with pytest.raises(TooOftenError), as_organiser(world) as (tx, cup):
        for _ in range(11):
            organising.remove(tx, cup, club.part(tx, 1, "dan").id)
            organising.readmit(tx, cup, club.part(tx, 1, "dan").id)


def test_a_blocked_organisers_invitations_stay_unsent(world):
    club.organise(world, FOUR, accepted=False)
    with world.site.writing() as tx:
        people.block(tx, "olga@example.org")
    assert world.work() == []


def test_a_deleted_organiser_is_quoted_only_where_they_wrote(world):
    one_by_one(world)
    with as_organiser(world) as (tx, cup):
        organising.remove(tx, cup, club.part(tx, 1, "dan").id)
    with world.site.writing() as tx:
        erasure.delete_account(tx, club.member(tx, "olga"))
        assert tx.db.scalars(select(Bulletin.text)).all() == [""]


def test_the_usual_title_does_not_keep_a_deleted_organisers_name(world):
    world.browser("olga").press("/tournaments/new", guests="bot:easy bot:easy bot:easy")
    world.work()
    with world.site.writing() as tx:
        erasure.delete_account(tx, club.member(tx, "olga"))
    for path in "/tournaments/1", "/games/1":
        page = world.guest.get(path).text
        assert "March tournament" in page and "Olga" not in page


def readdress(world, old, new):
    world.player(new, confirmed=True)
    with world.site.writing() as tx:
        readdressing.readdress(tx, f"{old}@example.org", f"{new}@example.org")
    return world.work()


def test_who_was_invited_under_two_addresses_keeps_the_place_that_they_play(world):
    club.organise(world, [*FOUR, "daniel"], accepted=False, format=Format.ROUND_ROBIN)
    with world.site.writing() as tx:
        for name in FOUR:
            entering.accept(tx, club.part(tx, 1, name))
        organising.start_now(tx, finding.lock(tx, 1))
    world.work()
    readdress(world, "dan", "daniel")
    club.play_out(world, 1)
    assert club.table(world, 1)[0][0] == ("daniel", 6)


def test_who_plays_under_two_addresses_keeps_one_place_and_its_games(world):
    one_by_one(world)
    first, second = pairings(world)[:2]
    with world.site.reading() as tx:
        names = {p.id: p.player.name.lower() for p in finding.participants(tx, stored(world))}
    readdress(world, names[first.entrants[0]], names[second.entrants[0]])
    assert [each.winners for each in pairings(world)[:2]] == [first.entrants[1:], []]


def test_an_invitation_follows_a_corrected_address(world):
    club.organise(world, FOUR, accepted=False)
    world.work()
    assert [(m.to, m.kind) for m in readdress(world, "dan", "daniel")] == [
        ("daniel@example.org", "entry")
    ]


def test_a_league_remembers_divisions_and_addresses_from_season_to_season(world):
    club.organise(world, club.names(10), format=Format.LEAGUE)
    club.play_out(world, 1)
    champion = club.table(world, 1)[1][0][0]
    readdress(world, champion, "zora")
    world.after(days=4)
    assert "zora" in dict(club.table(world, 2)[1])
    (question,) = world.reply(world.last("olga", "round"), "uninvite aana@example.org")
    world.reply(question, "yes")
    assert statuses(world, "aana", tournament_id=2) == [Status.REMOVED]


@pytest.mark.parametrize(
    ("before", "down", "days_more"),
    [
        ({"days": 1}, {"hours": 20}, 0),
        ({"days": 1}, {"days": 30}, 30),
        ({"days": 21}, {"hours": 7}, 1),
    ],
)
def test_a_round_gets_the_days_of_an_outage_back_and_does_not_end_in_one(
    world, before, down, days_more
):
    one_by_one(world)
    until = stored(world).round_ends_at + timedelta(days=days_more)
    world.wait(**before)
    world.now += timedelta(**down)

    for _ in range(2):
        sweep.sweep(world.site)

    with world.site.reading() as tx:
        assert [game.ends_by for game in club.running_games(tx, 1)] == [until] * 2
    told = [mail for mail in world.work() if "The site was down" in mail.words]
    assert len(told) == (5 if days_more else 0)


def test_a_backup_from_the_middle_of_a_start_goes_on_and_gets_its_days_once(world, blank, tmp_path):
    club.organise(world, club.names(6), format=Format.ROUND_ROBIN)
    world.wait(seconds=1)
    for _ in range(2):
        course.step_next(world.site)
    assert 0 < sum(bool(each.game_id) for each in pairings(world)) < 15
    backing_up.back_up(world.site, tmp_path / "backup")
    restored = blank("sqlite")
    restored.now = world.now + timedelta(days=30)

    restoring.restore(restored.site, tmp_path / "backup", moving=False)
    sweep.sweep(restored.site)
    steps(restored)

    until = stored(world).round_ends_at + timedelta(days=30)
    with restored.site.reading() as tx:
        assert [game.ends_by for game in club.running_games(tx, 1)] == [until] * 15
        assert tx.db.scalars(select(Bulletin.act)).all() == [Act.RESTORED]


def test_the_status_shows_a_tournament_that_cannot_move_on(world):
    def backlog():
        with world.site.reading() as tx:
            return figures.collect(tx).queues[Queue.THINK]

    club.organise(world, FOUR)
    course.step_next(world.site)
    seeds, world.seeds = world.seeds, iter(lambda: None, "")  # No game can be stored without one.
    world.after(hours=1)
    assert backlog() == figures.Backlog(due=1, oldest_seconds=3600)
    world.seeds = seeds
    world.after(hours=1)
    assert backlog() == figures.Backlog(due=0, oldest_seconds=0)
