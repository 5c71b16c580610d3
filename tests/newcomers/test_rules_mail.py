import pytest
from bs4 import BeautifulSoup

from harness.positions import position
from harness.world import written
from pbem.inbound.reading import read_mail
from pbem.services.mailroom.composing import MOST_BYTES


def kinds(mails, name=None):
    return [mail.kind for mail in mails if name is None or mail.to.startswith(f"{name}@")]


def invited(world):
    world.player("anna", language="de")
    world.receive(written("neu Oma Erika <erika@example.org>", From="anna@example.org"))
    world.reply(world.last("anna", "confirm"), "ja")
    return world.last("erika", "invitation")


@pytest.mark.parametrize(
    "typed",
    [
        "Regeln",
        "Die Regeln, bitte!",
        "Wie geht das Spiel?",
        "Anleitung bitte",
        "Hallo Anna,\n\nwie geht das denn?\n\nLiebe Grüße\nOma",
        "Kannst du mir die Spielregeln schicken?",
        "Ich kenne das Spiel gar nicht.",
        "Worum geht's?",
        "Was ist denn ein Pott?",
        "rules",
        "How do I play?",
        "Could you send me the rules?",
    ],
)
def test_the_ways_in_which_people_ask(typed):
    assert read_mail(written(typed, From="erika@example.org").as_bytes()).command == "rules"


@pytest.mark.parametrize(
    "typed",
    [
        "Wie geht es dir?",
        "Danke für die Regeln!",
        "Wie geht das mit dem Urlaub?",
        "Ich möchte das morgen regeln.",
    ],
)
def test_other_words_do_not_ask_for_them(typed):
    assert read_mail(written(typed, From="erika@example.org").as_bytes()).command is None


def test_a_guest_reads_the_rules_first_and_accepts_in_reply_to_them(world):
    invitation = invited(world)
    assert "Wer zuerst alle drei Steine berührt hat, gewinnt." in invitation.words
    (rules,) = world.reply(invitation, "Wie geht das Spiel?")
    assert rules.kind == "rules" and "Michael Winkelmann" in rules.words
    assert "Mit der 6 geht die erste Figur sechs Felder weit, vom Tor auf den Pott." in rules.words
    assert len(rules.data) < MOST_BYTES and rules.part("html").count("<img") == 2
    mails = world.reply(rules, "annehmen")
    assert "start" in kinds(mails, "erika") and "rules" not in kinds(mails, "erika")
    assert "eigenen kurzen Mail" not in world.last("erika", "start").words


@pytest.mark.parametrize(
    "typed", ["Ich mache mit!", "Hallo liebe Anna,\nnatürlich spiele ich gern mit!\nDeine Oma"]
)
def test_a_guest_accepts_in_her_own_words_and_is_spared_the_standing_orders(world, typed):
    world.reply(invited(world), typed)
    start = world.last("erika", "start")
    assert "in einer eigenen kurzen Mail" in start.words and "Dauerauftrag" not in start.words


@pytest.mark.parametrize(
    "typed", ["Liebe Anna, was muss ich denn jetzt machen?", "Ich verstehe das nicht", "I'm lost"]
)
def test_who_is_at_a_loss_is_shown_the_moves_and_can_answer_with_one(world, typed):
    world.start("erika", "ben", position=position())
    (mail,) = world.reply(world.last("erika", "turn"), typed)
    assert mail.kind == "help" and "just the number" in mail.words and "\n1. " in mail.text
    (question,) = world.reply(mail, "Eins")
    assert "turn" in kinds(world.reply(question, "ja"), "ben")


def test_a_yes_with_a_question_does_both(world):
    mails = kinds(world.reply(invited(world), "Ja gerne! Wie geht das Spiel?"), "erika")
    assert "start" in mails and mails.count("rules") == 1


def test_a_stranger_may_ask(world):
    (rules,) = world.receive(written("", From="zoe@example.org", Subject="Regeln"))
    assert rules.subject == "So geht Stein der Weisen"


def test_they_come_once_after_the_turn_mail_and_not_to_programs(world):
    world.player("robo", program=True)
    world.start("anna", "robo", position=position())
    mails = world.work()
    assert [mail.to for mail in mails if mail.kind == "rules"] == ["anna@example.org"]
    rules = world.last("anna", "rules")
    assert rules["X-PBEM-Game"] is None and "/m/" not in rules.text + rules.part("html")
    world.start("ben", "cleo")
    assert kinds(world.work())[-3:] == ["turn", "rules", "rules"]
    world.start("anna", "ben")
    assert "rules" not in kinds(world.work())


def test_who_has_played_before_is_not_taught(world):
    world.with_settings(teach_newcomers=False)
    world.start("anna", "bot:easy")
    world.with_settings(teach_newcomers=True)
    world.start("anna", "ben", position=position())
    assert "To win" not in world.last("anna", "turn").words
    assert [mail.to for mail in world.sent if mail.kind == "rules"] == ["ben@example.org"]


def test_a_quote_of_them_plays_nothing_even_if_it_is_not_marked(world):
    game = world.start("anna", "ben", position=position(roll=(1, 5, 6)))
    (rules,) = world.reply(world.last("anna", "turn"), "rules")
    before = world.game(game)
    shown = BeautifulSoup(rules.part("html"), "lxml").get_text("\n")
    for quote in rules.text, rules.text.partition("\n")[2], shown.partition("An example")[2]:
        world.receive(written(quote, From=rules.to, To=rules.reply_to))
        world.after(hours=2)
        assert world.game(game) == before


def test_a_move_beside_the_question_is_asked_back(world):
    world.start("anna", "ben", position=position())
    assert kinds(world.reply(world.last("anna", "turn"), "1\nRegeln?")) == ["asked", "rules"]


def test_help_leads_with_wishes_and_ends_with_notation(world):
    (mail,) = world.receive(written("hilfe", From="zoe@example.org"))
    places = [mail.text.index(each) for each in ("→ Regeln", "→ Ich heiße Erika", "S-213")]
    assert places == sorted(places)


def test_near_the_daily_limit_only_rules_that_nobody_asked_for_give_way(world):
    world.with_settings(daily_mail_limit=5)
    world.start("anna", "ben", "cleo", position=position([], [], []))
    assert kinds(world.work()) == ["start"] * 3 + ["turn"]
    assert kinds(world.reply(world.last("anna", "turn"), "rules")) == ["rules"]
