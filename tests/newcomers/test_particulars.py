import pytest

from harness.positions import position
from harness.world import written
from pbem.inbound.reading import read_mail
from pbem.services.accounts import players, zones
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.store.players import MailStop


def read(typed):
    return read_mail(written(typed, From="Erika <erika@example.org>").as_bytes())


def stored(world, name):
    with world.site.reading() as tx:
        found = players.by_address(tx, f"{name}@example.org")
        return found and (found.name, found.time_zone, found.language)


def playing(world):
    world.start("erika", "ben", position=position())
    return world.last("erika", "turn")


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("Ich heiße nicht Emueller, sondern Erika", "name Erika"),
        ("Ich heiße doch Erika!", "name Erika"),
        ("Ich möchte Oma Erika heißen.", "name Oma Erika"),
        ("Bitte ändert meinen Namen in Oma Erika", "name Oma Erika"),
        ("Ich heiße Erika", "name Erika"),
        ("Hallo Anna, ich heisse jetzt Erika von Berg. Danke!", "name Erika von Berg"),
        ("Mein Name ist Dr. Erika Müller-Lang\n\nLiebe Grüße\nErika", "name Dr. Erika Müller-Lang"),
        ("Please call me Granny", "name Granny"),
        ("Zeitzone Wien", "time zone Wien"),
        ("Meine Zeitzone ist New York, bitte", "time zone New York"),
        ("Time zone: Europe/London", "time zone Europe/London"),
        ("neue Adresse Oma@example.net", "new address oma@example.net"),
        ("Meine neue E-Mail-Adresse lautet:\noma@example.net", "new address oma@example.net"),
        ("Meine neue Adresse ist\n\noma@example.net", "new address oma@example.net"),
        ("Ich habe jetzt eine neue Mailadresse: oma@example.net", "new address oma@example.net"),
        ("Bitte schreibt mir ab jetzt an oma@example.net", "new address oma@example.net"),
        ("My new email is oma@example.net.", "new address oma@example.net"),
        ("korrigieren a@example.org b@example.org", "correct a@example.org b@example.org"),
    ],
)
def test_as_people_type_it(typed, command):
    assert read(typed).command == command


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("Ich heiße Erika, nicht Oma", "name Erika"),
        ("Ich heiße Erika und freue mich", "name Erika"),
        ("Mein Name ist falsch geschrieben, ich heiße Erika", "name Erika"),
        ("Mein Name ist falsch", "name"),
        ("Name: Erika", "name Erika"),
        ("Name: Erika\nFirma", "name Erika"),
        ("Ich wohne jetzt in Wien.", "time zone Wien"),
    ],
)
def test_what_is_ambiguous_is_asked_back(typed, command):
    assert read(typed).proposed == command


@pytest.mark.parametrize(
    "typed",
    [
        "Name: Erika Müller\nAdresse: Hauptstraße 5, 1010 Wien",
        "Name: Erika Müller\nAdresse: erika@example.net",
        "Name: Erika Müller\nTel. 0171 2345678",
        "Danke!\nName: Erika Müller",
        "Viele Grüße\nName: Erika Müller\nNeue Adresse: erika@example.net",
        "1\n\nName: Erika Müller",
        "1\n\nAdresse: erika@example.net",
        "hilfe\n--\nName: Erika Müller",
        "sag: Hallo, ich heiße Erika",
        "Neue Adresse: Hauptstraße 5",
    ],
)
def test_a_signature_changes_nothing(typed):
    reading = read(typed)
    asked = [str(each) for each in (reading.request, *reading.extras, *reading.queried)]
    assert not [each for each in asked if each.startswith(("name", "new address"))]


@pytest.mark.parametrize(
    ("place", "zone"),
    [
        ("Wien", "Europe/Vienna"),
        ("zuerich", "Europe/Zurich"),
        ("Deutschland", "Europe/Berlin"),
        ("Österreich", "Europe/Vienna"),
        ("america/new_york", "America/New_York"),
        ("MEZ", "Europe/Berlin"),
    ],
)
def test_a_zone_is_found_by_its_city_or_country(place, zone):
    assert zones.named(place, 2027) == [zone]


def test_name_and_zone_change_at_once_but_a_forwarded_mail_must_ask(world):
    turn = playing(world)
    world.reply(turn, "Ich heiße Oma Erika\nZeitzone Wien")
    assert stored(world, "erika")[:2] == ("Oma Erika", "Europe/Vienna")
    (question,) = world.reply(turn, "Ich heiße Esel", From="zoe@example.org")
    assert (question.kind, question.to) == ("confirm", "erika@example.org")
    assert stored(world, "erika")[0] == "Oma Erika"


def test_an_unclear_zone_is_asked_back(world):
    turn = playing(world)
    assert "several time zones" in world.reply(turn, "time zone USA")[0].words
    assert "Toronto, Vancouver" in world.reply(turn, "time zone Canada")[0].words
    assert "name your country" in world.reply(turn, "time zone Atlantis-West")[0].words
    (question,) = world.reply(turn, "time zone Viena")
    assert "time of Vienna, where it is 13:00?" in question.words
    world.reply(question, "yes")
    assert stored(world, "erika")[1] == "Europe/Vienna"


def test_an_address_changes_after_a_yes_from_the_new_and_then_the_old_mailbox(world):
    turn = playing(world)
    world.reply(turn, "new address oma@example.org", From="oma@example.org")
    world.reply(world.last("oma", "confirm"), "yes")
    assert stored(world, "erika")
    last = world.last("erika", "confirm")
    mails = world.reply(last, "yes")
    assert {(m.to, m.kind) for m in mails} == {("oma@example.org", k) for k in ("turn", "notice")}
    assert not stored(world, "erika") and stored(world, "oma")[0] == "Erika"
    assert world.reply(turn, "pass") == world.reply(last, "My name is Mallory") == []


def test_no_mail_to_the_new_mailbox_holds_the_last_word(world):
    world.reply(playing(world), "new address zoe@example.org", From="zoe@example.org")
    for _ in range(3):
        world.reply(world.last("zoe"), "yes", From="erika@example.org")
    assert stored(world, "erika")
    world.reply(world.last("erika", "confirm"), "no")
    world.reply(world.last("erika", "confirm"), "yes")
    assert stored(world, "erika")


def test_the_last_question_gives_no_account_to_whom_it_is_forwarded(world):
    world.reply(playing(world), "new address zoe@example.org", From="zoe@example.org")
    world.reply(world.last("zoe", "confirm"), "yes")
    (refusal,) = world.reply(world.last("erika", "confirm"), "yes", From="zoe@example.org")
    assert stored(world, "erika") and "must come from erika@example.org" in refusal.words
    world.reply(refusal, "yes")
    assert stored(world, "zoe")[0] == "Erika"


def test_an_address_that_takes_no_mail_is_not_asked(world):
    world.player("zoe", confirmed=True, mail_stop=MailStop.UNSUBSCRIBED)
    mails = world.reply(playing(world), "new address zoe@example.org")
    assert [mail.to for mail in mails] == ["erika@example.org"]


def test_revoked_links_include_the_questions_that_were_mailed(world):
    (question,) = world.reply(playing(world), "resign")
    world.browser("erika").submit("/settings/revoke")
    assert world.reply(question, "new address zoe@example.org", From="zoe@example.org") == []


def test_an_address_with_an_account_is_refused_in_its_own_mailbox(world):
    world.reply(playing(world), "new address ben@example.org")
    (refusal,) = world.reply(world.last("ben", "confirm"), "yes")
    assert refusal.to == "ben@example.org" and "account of its own" in refusal.words


GUESTS = "Oma Erika <erika@example.org> und Müller, Hans <hans@example.org>, ben@example.org"


def test_a_list_keeps_whole_names():
    assert [each.name for each in user_input.guests(GUESTS)] == ["Oma Erika", "Müller, Hans", "Ben"]


def test_a_computer_is_no_part_of_the_name_behind_it():
    guests = "bot, Hans Müller <hans@example.org>"
    with pytest.raises(RefusedError, match="“bot” is not an email address"):
        user_input.guests(guests)
    request = read(f"neu {guests}").request
    assert request.arguments == ("bot", "hans@example.org")
    assert request.names == ("Hans Müller <hans@example.org>",)


@pytest.mark.parametrize("way", ["reply", "subject", "form"])
def test_guests_keep_their_names_and_start_in_the_hosts_zone_and_language(world, way):
    world.player("anna", language="de", time_zone="Europe/Vienna", confirmed=True)
    if way == "form":
        world.browser("anna").press("/games/new", guests=GUESTS)
    else:
        text, subject = (f"Hallo,\nneu {GUESTS}", "Hallo") if way == "reply" else (GUESTS, "neu")
        world.receive(written(text, From="anna@example.org", Subject=subject))
        world.reply(world.last("anna", "confirm"), "ja")
    world.reply(world.last("erika", "invitation"), "ja", From="E. M. <erika@example.org>")
    assert stored(world, "erika") == ("Oma Erika", "Europe/Vienna", "de")
    assert stored(world, "hans") == ("Müller, Hans", "Europe/Vienna", "de")


def test_the_operators_guests_take_after_the_host_too(world):
    world.player("anna", language="de", time_zone="Europe/Vienna")
    world.start("anna", "ben")
    assert stored(world, "ben")[1:] == ("Europe/Vienna", "de")


def test_a_guest_accepts_and_gives_a_name_in_one_reply(world):
    world.browser("anna").press("/games/new", guests="erika@example.org hans@example.org")
    world.reply(world.last("erika", "invitation"), "Ja gerne! Ich heiße Oma Erika.")
    assert stored(world, "erika")[0] == "Oma Erika"
    mails = world.reply(world.last("hans", "invitation"), "accept\nName: Hans Müller")
    assert stored(world, "hans")[0] == "Hans"
    world.reply(next(mail for mail in mails if mail.kind == "confirm"), "yes")
    assert stored(world, "hans")[0] == "Hans Müller"
