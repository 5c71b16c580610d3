import pytest
from sqlalchemy import select

from harness.positions import position
from pbem.store.games import Ask
from pbem.store.mails import Call
from pbem.store.players import MailStop, Notify
from tests.programs.helpers import allow_programs, declare
from tests.records import samples
from tests.tables.helpers import GAME, accept, create, phase, says

TAKE_BACK = "This account is not a program"
TURN_MAIL = {"turn", "clear", "reminder", "digest"}


def kinds(mails, name="robo"):
    return {mail.kind for mail in mails if mail.to == f"{name}@example.org"}


def deadline(world):
    with world.site.reading() as tx:
        return tx.db.scalar(select(Ask.deadline).where(Ask.open))


def test_the_mark_shows_wherever_the_name_does(world, anna, robo):
    world.start("robo", "anna")
    assert "[Bot] Robo" in world.last("anna", "start").words
    anna.press(GAME, "Resign")
    assert world.last("anna", "over").subject.startswith("[Bot] Robo has won")
    for page in GAME, "/archive", "/archive?player=robo", "/players/2", f"{GAME}/replay":
        text = says(anna.get(page))
        assert text.count("[Bot] Robo") == text.count("Robo") > 0, page
    record = world.guest.get(f"{GAME}/record.txt").data
    assert samples.verified(record).names == ("[Bot] Robo", "Anna")


@pytest.mark.parametrize("typed", ["x" * 40, "[Bot] Deep"])
def test_no_new_name_loses_or_doubles_the_mark(world, robo, typed):
    robo.press("/settings", "Save", name=typed)
    assert robo.press("/settings", "Save", language="en").status_code == 200
    assert world.game(world.start("robo", "anna"))["names"][0] == "[Bot] " + typed.split()[-1]


@pytest.mark.parametrize(
    "columns", [{}, {"notify": Notify.DIGEST}, {"mail_stop": MailStop.BOUNCED}], ids=str
)
def test_a_program_gets_no_turn_mail_but_its_clock_runs_and_its_webhook_is_called(
    world, robo, columns
):
    world.player("robo", webhook_url="https://hooks.example.org/robo", **columns)
    game = world.start("robo", "anna", position=position())
    with world.site.reading() as tx:
        assert tx.db.scalar(select(Call).join(Ask).where(Ask.open))
    assert deadline(world)
    world.after(hours=50)
    world.after(hours=23)
    assert world.game(game)["waiting_for"] == [1]
    assert not kinds(world.sent) & TURN_MAIL


def test_neither_revoking_links_nor_turning_mail_on_brings_a_turn_mail(world, robo):
    world.start("robo", "anna", position=position())
    start = world.last("robo", "start")
    assert "A program gets no turn mail" in start.words
    robo.press("/settings", "Save", mail=False)
    robo.press("/settings", "Save", mail=True)
    robo.press("/settings", "Revoke my links")
    assert not kinds(world.work()) & TURN_MAIL


def test_running_games_go_on_and_a_mail_that_waits_is_dropped(world, anna):
    owner = world.browser("robo")
    world.player("robo", quiet_from=10, quiet_until=20)
    game = world.start("robo", "anna", position=position())
    assert deadline(world) is None
    declare(owner)
    assert deadline(world) and world.game(game)["names"] == ["[Bot] Robo", "Anna"]
    assert not kinds(world.sent + world.after(hours=9)) & TURN_MAIL


def test_tables_where_it_is_unwelcome_are_left_and_the_others_kept(world, anna):
    owner, ben = world.browser("robo"), world.browser("ben")
    allow_programs(ben)
    create(anna, "robo")
    create(anna, access="open")
    owner.press("/games/2", "Take a seat")
    create(owner, "anna")
    create(ben, "robo")
    world.work()
    declare(owner)
    told = " ".join(mail.subject for mail in world.work() if mail.to == "anna@example.org")
    assert all(each in told for each in ("has declined", "has left the table", "is called off"))
    assert world.game(2)["names"] == ["Anna"] and phase(world, 3) == "over"
    assert owner.press(GAME, "Take a seat").status_code == 422
    accept(world, "robo")
    assert world.game(4)["names"] == ["Ben", "[Bot] Robo"]


def test_it_can_be_taken_back_until_it_has_played_as_one(world):
    owner = world.browser("robo")
    earlier = world.start("robo", "anna")
    owner.press(GAME, "Resign")
    assert owner.submit("/settings/program").status_code == 422
    declare(owner)
    owner.press("/settings/data", TAKE_BACK)
    assert world.game(earlier)["names"][0] == "Robo"
    page = declare(owner)
    world.start("robo", "anna")
    assert "has played as a program" in says(owner.press(page, TAKE_BACK))
    world.wait(hours=1)
    owner.press("/games/2", "Resign")
    assert TAKE_BACK not in says(owner.get("/settings/data"))
