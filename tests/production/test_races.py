"""Two transactions on PostgreSQL, held in the order in which they could wait for each other."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from harness.positions import position
from harness.programs import eventually
from pbem.mail.smtp import NotSentError
from pbem.services.accounts import players
from pbem.services.archive import roll_counts
from pbem.services.base import leases, user_input
from pbem.services.base.errors import NotFoundError
from pbem.services.games import log
from pbem.services.lobby import hosting, joining, mailed_links
from pbem.services.mailroom import delivery
from pbem.services.notify import by_mail
from pbem.services.operating import people
from pbem.services.play import seating, turns
from pbem.services.privacy import erasure
from pbem.store.games import Absence, Access, Invitation
from pbem.store.players import Notify
from tests.archive import playing

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


def waits(world):
    with world.site.reading() as tx:
        ours = "datname = current_database() AND wait_event_type = 'Lock'"
        return tx.db.scalar(text(f"SELECT count(*) FROM pg_stat_activity WHERE {ours}"))


def race(world, first, second):
    """`first` is handed a function that lets `second` run until it has to wait."""
    go = threading.Event()

    def give_way():
        if not go.is_set():
            go.set()
            eventually(lambda: other.done() or waits(world), "the second transaction")

    def run_second():
        assert go.wait(60)
        with world.site.writing() as tx:
            second(tx)

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(run_second)
        with world.site.writing() as tx:
            first(tx, give_way)
        other.result()


@pytest.mark.parametrize("who", ["anna", "ben"])
def test_links_are_revoked_while_a_move_is_played(world, who):
    token = world.board(world.start("anna", "ben", position=position())).removeprefix("/m/")

    def move(tx, give_way):
        ask = turns.locked(tx, token)
        give_way()
        turns.play(tx, ask, "pass")

    race(world, move, lambda tx: mailed_links.revoke(tx, playing.player(tx, who)))
    assert world.guest.get(world.last("ben", "turn").board).status_code == 200
    assert world.game(1)["waiting_for"] == [1]


def test_an_account_is_deleted_while_a_game_of_its_opponents_ends(world, monkeypatch):
    for name in ("kim", "lea", "max"):
        playing.confirm(world, name)
    games = world.start("max", "lea"), world.start("max", "kim"), world.start("kim", "lea")
    count_game = roll_counts.count_game

    def delete(tx, give_way):
        monkeypatch.setattr(roll_counts, "count_game", lambda *a: (count_game(*a), give_way()))
        erasure.delete_account(tx, playing.player(tx, "max"))

    def resign(tx):
        seating.resign(tx, log.lock(tx, games[2]), playing.player(tx, "kim"))

    race(world, delete, resign)
    assert [world.game(game)["phase"] for game in games] == ["over"] * 3
    assert playing.profile(world, "lea").games == 2


def _delete_cleo(tx):
    erasure.delete_account(tx, playing.player(tx, "cleo"))


def _block_cleo(tx):
    people.block(tx, "cleo@example.org")


def _seat_cleo(tx):
    joining.join_open(tx, 1, playing.player(tx, "cleo"))


@pytest.mark.parametrize("remove", [_delete_cleo, _block_cleo])
def test_nobody_joins_while_being_deleted_or_blocked(world, remove):
    world.start("anna", "ben", access=Access.OPEN)
    playing.confirm(world, "cleo")
    with pytest.raises(NotFoundError, match=r"deleted|blocked"):
        race(world, lambda tx, give_way: (remove(tx), give_way()), _seat_cleo)
    assert len(world.game(1)["position"]["players"]) == 2


def test_a_seat_that_is_just_being_taken_is_resigned_with_its_account(world):
    world.start("anna", "ben", access=Access.OPEN)
    playing.confirm(world, "cleo")
    race(world, lambda tx, give_way: (_seat_cleo(tx), give_way()), _delete_cleo)
    assert world.game(1)["position"]["players"][2]["out"]


def test_a_mail_that_fails_while_its_recipient_is_blocked_stays_dropped(world):
    world.start("cleo", "ben")
    sending, blocked = threading.Event(), threading.Event()

    def fail(_parcel):
        sending.set()
        assert blocked.wait(60)
        raise NotSentError("try later")

    with ThreadPoolExecutor(1) as pool:
        sender = pool.submit(delivery.send_next, world.site, SimpleNamespace(send=fail))
        assert sending.wait(60)
        with world.site.writing() as tx:
            _block_cleo(tx)
            blocked.set()
            eventually(lambda: waits(world), "the sender")
        sender.result()
    with world.site.writing() as tx:
        people.unblock(tx, "cleo@example.org")
    assert "cleo@example.org" not in {mail.to for mail in world.after(hours=1)}


@pytest.fixture
def needless_digest(world):
    """Ben has moved before his digest was due. Returns Anna's move, which will count on it."""
    world.player("ben", notify=Notify.DIGEST)
    game = world.start("anna", "ben", position=position())
    world.play(game, "pass")
    world.work()
    world.play(game, "pass")
    world.work()
    world.wait(hours=20)
    token = world.board(game).removeprefix("/m/")
    return lambda tx, give_way: (turns.play(tx, turns.locked(tx, token), "pass"), give_way())


def test_a_move_that_counts_on_a_digest_just_being_dropped_gets_another(
    world, needless_digest, monkeypatch
):
    outcomes = []
    with monkeypatch.context() as patch:
        patch.setattr(leases, "record", lambda _site, outcome: outcomes.append(outcome))
        delivery.send_next(world.site, world)
    race(world, needless_digest, *outcomes)
    assert "digest" in [mail.kind for mail in world.after(days=1)]


def test_a_move_is_announced_although_its_digest_is_just_being_put_off(world, needless_digest):
    def put_off(tx):
        by_mail.choose(tx, playing.player(tx, "ben"), Notify.DIGEST, 9, (0, 0))

    race(world, needless_digest, put_off)
    assert "digest" in [mail.kind for mail in world.after(days=1)]


@pytest.mark.parametrize("remove", [_delete_cleo, _block_cleo])
def test_an_invitation_is_accepted_while_its_guest_is_removed(world, monkeypatch, remove):
    guests = user_input.guests("anna@example.org cleo@example.org")
    with world.site.writing() as tx:
        hosting.arrange(tx, guests, hosting.Options(absence=Absence.RESIGN), start=False)
    welcome = players.welcome

    def accept(tx, give_way):
        monkeypatch.setattr(players, "welcome", lambda *a: (give_way(), welcome(*a)))
        joining.accept(tx, tx.db.get(Invitation, 1))

    race(world, accept, remove)
    assert world.game(1)["position"]["players"][1]["out"]
