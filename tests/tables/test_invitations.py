"""However an invitation ends, its table goes on and those concerned hear of it."""

import pytest
from sqlalchemy import select

from pbem.store.mails import Outgoing
from tests.mail.helpers import FULL, UNKNOWN, refusing, returned
from tests.tables.helpers import (
    GAME,
    accept,
    confirmed,
    create,
    create_by_mail,
    decline,
    invite,
    link,
    phase,
    says,
    to,
)


def test_a_table_says_what_it_waits_for(world, anna):
    assert "Waiting for a second player" in says(create(anna))
    page = says(invite(anna, "ben", "cleo"))
    assert "Waiting for 2 guests to answer" in page and "starts by itself" in page
    assert "not started by Wednesday 31 March, 12:00 UTC, it is called off" in page
    decline(world, "ben"), decline(world, "cleo")
    assert "Waiting for Anna to start the game" in says(invite(anna, computer="easy"))
    assert "Waiting for you" in says(anna.get("/")) and "for others" not in says(anna.get("/"))
    games = to("anna", world.reply(world.last("anna", "table"), "games"))
    assert "WAITING FOR YOU AS HOST" in games.text and "FOR OTHERS" not in games.text


def test_the_host_learns_who_declined_and_can_ask_again(world, anna):
    create(anna, "ben", "cleo")
    told = to("anna", decline(world, "ben"))
    assert "ben@example.org has declined" in told.subject and "1 guest to answer" in told.words
    assert "be…@example.org has declined" in says(anna.get(GAME))
    assert "be…@example.org is invited once more" in says(invite(anna, "ben"))
    assert to("ben", world.work()).kind == "invitation"
    accept(world, "cleo")
    assert phase(world) == "open"


def test_a_guest_goes_by_the_name_that_the_host_gave(world, anna):
    create(anna, "b.adler", guest_names="Ben")
    assert "Ben (b.adler@example.org) has declined" in to("anna", decline(world, "b.adler")).subject
    assert "Ben (b.a…@example.org) has declined" in says(anna.get(GAME))


def test_a_no_that_starts_the_game_stands_in_the_hosts_first_mail_alone(world, anna):
    create(anna, "ben", "cleo")
    accept(world, "cleo"), decline(world, "ben")
    assert "ben@example.org: has declined" in world.last("anna", "start").words
    assert "ben@" not in world.last("cleo", "start").words
    assert "@example.org has" not in says(world.browser("cleo").get(GAME))


def test_inviting_somebody_twice_says_why_nothing_happens(world, anna):
    create(anna, "ben", "cleo")
    accept(world, "ben")
    page = says(invite(anna, "ben", "cleo"))
    assert (
        "be…@example.org has a seat already" in page and "cle…@example.org is invited alr" in page
    )
    assert world.work() == []


def test_nothing_waits_for_somebody_who_takes_no_invitations(world, anna):
    world.player("ben", invitations=False)
    page = says(create(anna, "ben", computer="easy"))
    assert "be…@example.org takes no invitations, so none was sent" in page
    assert "Waiting for Anna to start" in page and world.work() == []
    assert "takes no invitations" in create_by_mail(world, "ben").words


@pytest.mark.parametrize("how", ["link", "stop", "settings"])
def test_turning_invitations_off_answers_the_open_ones(world, anna, how):
    create(anna, "ben", "cleo")
    invitation = world.last("ben")
    if how == "link":
        world.guest.post(invitation["List-Unsubscribe"].strip("<>"))
    elif how == "stop":
        world.reply(invitation, "stop")
    else:
        world.browser("ben").press("/settings", invitations=False)
    assert "ben@example.org takes no invitations" in to("anna", world.after(seconds=1)).subject
    accept(world, "cleo")
    assert phase(world) == "move"


def test_the_host_sees_that_a_member_gets_no_mail(world, anna):
    world.player("ben", confirmed=True, mail_stop="unsubscribed")
    assert "sees the invitation only on the site" in says(create(anna, "ben"))


def test_withdrawing_the_last_invitation_starts_the_game_and_tells_the_guest(world, anna):
    create(anna, "ben", "cleo", "dan")
    accept(world, "ben")
    anna.press(GAME, "Withdraw", near="cle…@")
    assert phase(world) == "open" and "withdrawn" in to("cleo", world.work()).subject
    assert "This invitation is withdrawn" in says(world.guest.get(link(world, "cleo")))
    assert "has withdrawn" in to("cleo", accept(world, "cleo")).words
    anna.press(GAME, "Withdraw, and start the game")
    assert world.game(1)["names"] == ["Anna", "Ben"] and phase(world) == "move"


def test_a_guest_who_never_had_the_invitation_hears_nothing_of_its_end(world, anna):
    anna.press(create(anna, "ben"), "Withdraw")
    assert world.work() == []


def test_an_invitation_that_was_just_accepted_is_not_withdrawn_in_silence(world, anna):
    page = create(anna, "ben", "cleo")
    accept(world, "ben")
    assert "has accepted meanwhile" in says(anna.press(page, "Withdraw", near="be…@"))


@pytest.mark.parametrize("words", ["uninvite Cleo@example.org", "ausladen", "withdraw invitation"])
def test_an_invitation_is_withdrawn_by_mail(world, words):
    notice = create_by_mail(world, "ben", "cleo")
    assert "Which invitation?" in to("anna", world.reply(notice, "uninvite")).words
    accept(world, "ben")
    assert "withdrawn" in to("cleo", confirmed(world, notice, words)).subject
    assert phase(world) == "move"


def test_a_bounce_names_the_address_and_the_game_starts_a_day_later(world, anna):
    refusing(world, UNKNOWN, "cleo.typo")
    create(anna, "ben", "cleo.typo")
    assert "Mail to cleo.typo@example.org cannot" in says(world.last("anna", "news"))
    accept(world, "ben")
    page = says(anna.get(GAME))
    assert "cle…@example.org the invitation has come back" in page
    assert "starts without that guest on Tuesday 2 March, 12:00" in page
    world.after(hours=23)
    assert phase(world) == "open"
    world.after(hours=1)
    assert phase(world) == "move"


def test_the_right_address_takes_the_place_of_one_that_bounced(world, anna):
    create(anna, "bne", computer="easy")
    told = to("anna", world.receive(returned(world.last("bne"), UNKNOWN)))
    confirmed(world, told, "invite ben@example.org")
    accept(world, "ben")
    assert world.game(1)["names"] == ["Anna", "Computer (easy)", "Ben"] and phase(world) != "open"


def test_a_game_with_latecomers_does_not_wait_for_a_correction(world):
    refusing(world, UNKNOWN, "cleo")
    create_by_mail(world, "ben")
    confirmed(world, world.last("anna"), "invite cleo@example.org")
    accept(world, "ben")
    assert phase(world) == "move"


def test_an_invitation_that_gets_through_after_all_is_waited_for_again(world, anna):
    refusing(world, FULL, "cleo")
    create(anna, "ben", "cleo")
    accept(world, "ben")
    assert "has come back" in says(anna.get(GAME))
    refusing(world, None)
    assert to("cleo", world.after(hours=1)).kind == "invitation"
    world.after(days=2)
    assert "Waiting for 1 guest to answer" in says(anna.get(GAME))


def test_guests_hear_that_the_host_has_left_and_the_game_is_off(world, anna):
    page = create(anna, "ben")
    world.work()
    assert "then called off" in says(page)
    anna.press(page, "Give up my seat")
    told = to("ben", world.work())
    assert "called off" in told.subject and "Its host left" in told.words
    assert "Its host left" in says(world.guest.get(link(world, "ben")))


def test_everybody_hears_who_hosts_after_the_host_has_left(world, anna):
    create(anna, "ben", "cleo.secret")
    accept(world, "ben")
    (question,) = world.reply(world.last("anna"), "resign")
    assert "Ben is then the host" in question.words and "pieces" not in question.words
    mails = world.reply(question, "yes")
    assert "You are the host now" in to("ben", mails).words
    assert "secret" not in to("ben", mails).words
    assert "A guest has not answered" in says(world.browser("ben").get(GAME))
    assert "Ben is the host now" in to("cleo.secret", mails).words
    assert "Ben invites you" in says(world.guest.get(link(world, "cleo.secret")))
    world.reply(to("cleo.secret", mails), "accept")
    assert world.game(1)["names"] == ["Ben", "Cleo"]


def test_a_deleted_host_leaves_no_address_to_the_next(world, anna):
    create(anna, "ben", "cleo.secret")
    accept(world, "ben")
    anna.press("/settings/delete", "Delete for good", sure=True)
    told = to("ben", world.work())
    assert "Former player has left" in told.subject and "secret" not in told.words


def test_a_guest_hears_only_the_end_of_a_table_that_all_have_left_overnight(world, anna):
    create(anna, "ben", "cleo")
    accept(world, "ben")
    ben = world.browser("ben")
    world.player("cleo", quiet_from=11, quiet_until=14)
    anna.press(GAME, "Give up my seat")
    ben.press(GAME, "Give up my seat")
    anna.press("/settings/delete", "Delete for good", sure=True)
    assert "called off" in to("cleo", world.after(hours=2)).subject
    with world.site.reading() as tx:
        assert not tx.db.scalar(select(Outgoing).where(Outgoing.due_at.is_not(None)))


def test_a_host_who_has_left_is_not_asked_to_start(world, anna):
    create(anna, "ben", "cleo")
    world.player("anna", quiet_from=11, quiet_until=14)
    accept(world, "ben")
    anna.press(GAME, "Give up my seat")
    assert world.after(hours=2) == []


def test_a_table_does_not_wait_for_the_second_address_of_somebody_seated(world, anna):
    create(anna, "ben", "ben.work")
    accept(world, "ben")
    ben = world.browser("ben")
    ben.press("/settings", address="ben.work@example.org")
    ben.press(world.last("ben.work", "address").link("/address/"))
    world.after(seconds=1)
    assert phase(world) == "move"


@pytest.mark.parametrize("answered", [False, True])
def test_guests_hear_when_the_table_lapses_unless_they_have_said_no(world, anna, answered):
    create(anna, "ben")
    if answered:
        decline(world, "ben")
    mails = world.after(days=30)
    assert ("ben@example.org" in [mail.to for mail in mails]) is not answered
    assert all("within 30 days" in mail.words for mail in mails)
    assert "did not start within 30 days" in says(anna.get(GAME))


def test_a_guest_hears_when_others_have_filled_the_table(world, anna):
    create(anna, "ben", access="open", latecomers="yes")
    for name in "cdefg":
        world.browser(name).press(GAME, "Take a seat")
    assert "The table is full" in world.last("ben").words
    assert "No seat is free" in says(world.guest.get(link(world, "ben")))


def test_the_link_follows_a_seat_that_was_given_up(world, anna):
    create(anna, "ben", "cleo")
    accept(world, "ben")
    ben = world.browser("ben")
    ben.press(GAME, "Give up my seat")
    assert "Ben has left the table" in to("anna", world.work()).subject
    page = world.guest.get(link(world, "ben"))
    assert "You have given up your seat" in says(page) and "You have a seat" not in says(page)
    ben.press(link(world, "ben"), "Accept")
    accept(world, "cleo")
    ben.press(GAME, "Resign")
    assert "You have resigned" in says(world.guest.get(link(world, "ben")))


def test_the_link_says_whom_it_seats_to_somebody_else(world, anna):
    world.browser("benno")
    create(anna, "benno", "dan")
    cleo = world.browser("cleo")
    page = cleo.get(link(world, "benno"))
    assert "signed in as Cleo, but this invitation is for Benno (ben…@example.org)" in says(page)
    assert "Benno has a seat" in says(cleo.press(page, "Accept for Benno"))
    assert world.game(1)["names"] == ["Anna", "Benno"]


def test_accepting_again_does_not_start_a_game_that_waits_for_its_host(world, anna):
    create(anna, "ben", access="open")
    accept(world, "ben")
    anna.press(GAME, access="invitation")
    assert "Waiting for Anna to start" in to("ben", accept(world, "ben")).words
    assert phase(world) == "open"


def test_a_guest_who_comes_to_the_games_page_can_sit_down_there(world, anna):
    create(anna, "ben")
    world.browser("ben").press(GAME, "Take a seat")
    assert phase(world) == "move"
