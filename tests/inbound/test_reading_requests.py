"""What the typed words of a reply ask for."""

import pytest

from pbem.engine import notation
from pbem.engine.errors import Misreading
from pbem.inbound.grammar.commands import (
    Command,
    Link,
    Pick,
    Trouble,
    Unreadable,
    Verb,
    subject_command,
)
from tests.inbound.samples import TOKEN, reply

LINK = f"https://stein.example/m/{TOKEN}?move=S-210+S-213"


@pytest.mark.parametrize(
    "typed",
    [
        "s – 210, start→213.",
        "S-\u200b210\u00a0S-213",
        "S-210\nS-213",
        "S-210\n\nS-213",
        "S-210 and then S-213",
        "S-210. Then S-213.",
        "*S-210 S-213* 🙂",
        "- S-210\n- S-213",
        "2. S-210 S-213",
        "Hi Ben, S-210 S-213 thanks!",
        "Hi Ben S-210 S-213",
        "Hallo zusammen,\n\nmein Zug: S-210 S-213\n\nViele Grüße\nAda",
        "Sorry for the delay, my move is S-210 S-213",
        "Nice one! I'll play S-210 S-213 ;-)",
        "Yes!\nS-210 S-213",
        "Thanks Ben, S-210 S-213",
        "Ich spiele diesmal S-210 S-213.",
        "S-210 S-213\nWait until you see my next one",
        "Thanks!\nS-210 S-213",
        "I was not at home.\nS-210 S-213\nI can't wait to see what you do. Tea or coffee?",
        "S-210 S-213, see you at 8",
        "S-210 S-213\nKann ich das Auto am Samstag haben?",
        "S-210 S-213\nWe come on Sunday. Is that OK?",
        "S-210 S-213\nApart from that, all is well here.",
        "S-210 S-213\nBut not for long!",
        "S-210 S-213\nBis auf weiteres bin ich im Urlaub",
        "S-210 S-213\nSee you at 4. Oops, 5",
        "S-210 S-213\nSorry, see you at 5",
        "S-210 S-213\nSorry, I was away for 3 days",
        "S-210 S-213\nBut that was close!",
        "S-210 S-213\nNur die Ruhe.",
        "S-210 S-213\nKeep in touch",
        "S-210 S-213\nWe drove 300 miles today.",
        "S-210 S-213\nNice move to 305, Ben!",
        "S-210 S-213\n\nJohn Smith, 120 Elm Drive",
        "S-210 S-213\nUrlaub vom Feinsten!",
        "S-210 S-213\nDu bist doch die Erste.",
        "S-210 S-213\nHolding 2 stones now!",
        "S-210 S-213 Von meinem iPad",
        "S-210 S-213 Sent from my new phone",
        "S-210 S-213 - Revanche!",
        "S-210 S-213\nAnd next time I'll get to the pot.",
        "S-210 S-213\nDid you see that?",
        "S-210 S-213\nWas machst du so?",
        "S-210 S-213\nI mean, what else is there",
        "S-210 S-213. Hold your breath!",
        "S-210 S-213 - your turn",
        "S-210 S-213\nI would never pass. I have 100 things to do.",
        "S-210 S-213\n\nS-210 S-213",
        "S-210 S-213\nAda\nTel. 210-215\n+49 30 210-215\n212-210-2155\n030 110-112",
        "S-210 S-213\n555-1234",
        "S-210 S-213\n2026-03-06\nLions 3-1 Tigers",
        "S-210 S-213\nAda, Hauptstraße 110-112",
        "S-210 S-213\n\nBest regards,\nAda\nT3 Systems, Building 210-215\n4\nUnsubscribe",
        "Sent from my iPhone\nS-210 S-213",
    ],
)
def test_a_move_is_found_among_harmless_words(typed):
    assert reply(typed).request == notation.read("S-210 S-213")


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("Pass.", "pass"),
        ("Hi Ben,\npass\nAda", "pass"),
        ("Hi Ben\npass", "pass"),
        ("Nice move! I'll pass this time, thanks", "pass"),
        ("Ich verzichte", "pass"),
        ("I pass, nothing to do here", "pass"),
        ("keep, thanks Ben", "keep"),
        ("heim alle", "home all"),
        ("Hi, home 336, 305 please", "home 305 336"),
        ("berühre 3", "T3"),
        ("T3\nI take the stone!", "T3"),
        ("2\nS", "2"),
        ("2\n100%", "2"),
        ("What does this mean?\nhelp", "help"),
        ("pause\nIs that OK?", "pause"),
        ("131-133xS T1", "131-133xS T1"),
        ("210-215<tel:210-215>", "210-215"),
        ("S-210 S-210x200\n200-236", "S-210 S-210x200 200-236"),
        ("Help?", "help"),
        ("please help", "help"),
        ("Brett bitte", "board"),
        ("meine Spiele", "games"),
        ("Ich gebe auf.", "resign"),
        ("I accept, thanks!", "accept"),
        ("Yes, accept", "accept"),
        ("ablehnen", "decline"),
        ("Sprache: Deutsch", "language de"),
        ("english", "language en"),
        ("Yes please", "yes"),
        ("Hallo Ben, ja", "yes"),
        ("start", "start"),
        ("vacation two weeks", "vacation 14"),
        ("Urlaub für eine Woche", "vacation 7"),
        ("vacation ten", "vacation 10"),
        ("Stop! No more emails please.", "stop"),
        ("Wir sind 500 km gefahren und dann ins Hotel.\n\n2", "2"),
        ("Urlaub bis 10. Januar", "vacation"),
        ("Stop!\nAda Lovelace", "stop"),
        ("stop\nI never asked for these mails.", "stop"),
        ("invite dora@example.org,\nem@example.org", "invite dora@example.org em@example.org"),
        ("2\n200 € is too much for it", "2"),
        ("2\nAda, Hauptstraße 110", "2"),
        ("2\nThen see you at 5", "2"),
        ("pass, I'm back", "pass"),
        ("Quittungen aus", "receipts off"),
        ("UNSUBSCRIBE", "stop"),
        ("new Ben@example.org, bot:strong", "new ben@example.org bot:strong"),
        ("new game with Ben Hur <ben@example.org>", "new ben@example.org"),
        ("new\nben@example.org\nbot:easy\n\nAda\nada@work.example", "new ben@example.org bot:easy"),
    ],
)
def test_answers_and_commands_have_a_canonical_form(typed, command):
    assert reply(typed).command == command


@pytest.mark.parametrize(
    "typed",
    [
        "2",
        "2.",
        "#2",
        "(2)",
        "Nr. 2",
        "No. 2",
        "option 2",
        "Hi Ben, 2 please",
        "Ich nehme Nummer 2",
        "Hallo,\n\nich nehme die 2.\n\nLG Clara",
    ],
)
def test_a_suggestion_is_picked_by_its_number(typed):
    assert reply(typed).request == Pick(2)


@pytest.mark.parametrize(
    "typed",
    [
        LINK,
        f"<{LINK}>",
        f"My move: {LINK}.",
        f"{LINK}<{LINK}>",
        f"S-210 S-213 <{LINK}>",
        f"S-210 S-213\n{LINK}",
        f"https://filter.example/?url=https%3A%2F%2Fs.example%2Fm%2F{TOKEN}%3Fmove%3DS-210%2BS-213&a=1",
    ],
)
def test_a_pasted_link_is_its_move(typed):
    assert reply(typed).request == Link(TOKEN, notation.read("S-210 S-213"))


@pytest.mark.parametrize(
    "typed",
    [
        "S-210 S-21O",
        "S-210 then 210 to 215",
        "S-210 215",
        "S-210, 215",
        "S-210-215",
        "S-210x",
        "S-210 S-",
        "S-210 T",
        "S-210, then touch",
        "S-210 S-999",
        "S-210 thanks S-213",
        "S-210\nS-21O",
        "S-21O\nS-213",
        "S-210\nS213",
        "S-210\nThanks\n210 to 215",
        "If I play\nS-210\nwhat happens?",
        "S-210\nIs that legal?",
        "S-210. Wait, I miscounted.",
        "S-210\n21O-215",
        "S-210\n210 215",
        "S-210\n210-2155",
        "S-210\n210-",
        "S-210\nx200",
        "S-210\nTouch the stone",
        "S-210\nand beam it to 200",
        "S-210\nTouch BUK",
        "S-210\nand touch BUK",
        "S-210\nund dann berühren",
        "S-210\nIch berühre den Stein",
        "S-210\nBUK berühren",
        "S-210. Then I touch the stone.",
        "S-210, take the stone",
        "2\nand touch the stone",
        "home all\nexcept 336",
        "heim alle\naußer 336",
        "heim alle, bis auf die am Pott",
        "home all, but leave the one on the pot",
        "home all\nbut keep 923",
        "heim alle\naber 923 bleibt",
        "keep\n203 back to start",
        "2\n600 only",
        "2\n915 916",
        "1\nbut beam it to 201",
        "1\nthen 210 215",
        "S-108 108-100\n100-pot",
        "S-505\nund dann 6 weiter",
        "S-210\nand then onto the pot",
        "200-236\nMit der 2 berühre ich den Stein",
        "2\nActually I prefer the first one",
        "2\nNein, lieber den ersten",
        "Stop! That was the wrong move.",
        "Stopp!\nFalscher Zug.",
        "2\naber ohne den letzten Schritt",
        "2\nSorry, I mean 3",
        "2\nOops, 3",
        "2\nQuatsch, 3",
        "2\nSorry, ich meine 3",
        "2\n\nPS: nimm lieber die 3",
        "2\nCheers\nAda\nPS: take 3 instead",
        "S-210\nIst das erlaubt?",
        "S-210\nGeht das?",
        "S-210\nDarf ich das?",
        "S-210\nKann ich so ziehen?",
        "S-210\nCan I do this?",
        "S-210\nIs that OK?",
        "Why can't I play this?\nS-210",
        "Was bedeutet das?\nS-210",
        "S-210\nthen 210 to 215",
        "S-210\nand with the six 210-216",
        "not S-210",
        "Don't play S-210",
        "I will not play\nS-210",
        "Should I play this?\nS-210",
        "maybe S-210",
        "S-210?",
        "S-210, I think",
        "S-210 or S-310?",
        "S-210\nor\nS-310",
        "S-210\nor pass",
        "S-210 was mean",
        "Why did you play S-210",
        "S-210. No wait, pass.",
        "S-210\nActually, 2",
        "S-210\nCheers\nAda\nPS: make it S-310",
        "home 305 33O",
        "home 305\n336",
        "new ben@example.org and carl",
        f"{LINK[:-1]}O",
        f"not {LINK}",
        f"Why does {LINK} fail?",
    ],
)
def test_a_doubtful_move_is_never_half_played(typed):
    assert reply(typed).request.cause is Trouble.PARTLY_UNDERSTOOD


@pytest.mark.parametrize(
    "typed",
    [
        "S-210\npass",
        "2\n3",
        "S-210\nresign",
        "1\n\nThanks!\nvacation 7\n\nAda",
        "1\nCheers\nAda\nPS: vacation 7",
        "S-210 S-213\nS-310 S-313",
        "S-210 S-213\n\nS-310",
        "1. S-210\n2. S-310",
        "S-210\nOn reflection this is better:\nS-310",
        "S-210\n\n> You rolled\n\npass",
        f"S-310\n{LINK}",
    ],
)
def test_two_different_requests_are_refused(typed):
    assert reply(typed).request.cause is Trouble.SEVERAL


@pytest.mark.parametrize(
    "typed",
    [
        "I will not pass",
        "Please pass my greetings on",
        "pass?",
        "Hi, I don't know, pass or not",
        "I rolled a 2",
        "2 is a nice number",
        "I rolled a\n2",
        "I have been thinking about it all day and I really would rather not\npass.",
        "You are killing me. Stop.",
        "Keep up the good work",
        "Ben told me to write this. Hold 5. What does it do?",
        "Ben schickt mich dauernd zurück. Immer heim!",
        "Schon wieder so ein Wurf!\nDie 1!",
        "Ben you are too good.\n\nPS: Stop!",
        "New York was great",
        "42",
        "3-1",
        "06.03.2026",
        "Ada\n030 210-215",
        "Home 555 1234",
        "Later.\nRegards\nAda\n2",
        f"https://stein.example/m/{TOKEN}",
    ],
)
def test_a_sentence_with_a_word_or_number_of_ours_is_no_request(typed):
    assert reply(typed).request == Unreadable(Trouble.NOT_FOUND, typed)


def test_a_refusal_carries_the_objection_of_the_engine():
    error = reply("Hi Ben, S-210 S-999").request.error
    assert (error.cause, error.text) == (Misreading.UNKNOWN_FIELD, "999")


def test_what_was_typed_is_kept_without_quote_and_signature():
    assert reply("Hi,\n\n\nS-21O\n\n> S-310\n-- \nAda").typed == "Hi,\n\nS-21O"
    assert len(reply("word " * 1000).typed) <= 300


def test_a_subject_that_is_a_command_is_the_request():
    assert reply("How does this work?", Subject="Help").request == Command(Verb.HELP)
    assert reply("S-210", Subject="Re: help").command == "S-210"


@pytest.mark.parametrize("subject", ["Re: help", "help me move", "New ideas", "pass", "2", ""])
def test_other_subjects_are_no_commands(subject):
    assert subject_command(subject) is None


def test_the_players_of_a_new_game_may_stand_in_the_body():
    body = "Hi,\nben@example.org, cy@example.org\nbot:easy bot:easy\nRegards\nada@work.example"
    players = ("ben@example.org", "cy@example.org", "bot:easy", "bot:easy")
    assert reply(body, Subject="new").request == Command(Verb.NEW, players)


def test_german_words_outweigh_the_declared_language():
    assert reply("Hilfe", Content_Language="en-US").language == "de"
    assert reply("ich passe").language == "de"
    assert reply("help", Accept_Language="de-DE, en-US").language == "de"
    assert reply("help", Content_Language="fr").language == "en"
    assert reply("pause", Content_Language="fr").language is None


@pytest.mark.parametrize("typed", ["S-210, vacation 7, thanks", "pass - pause", "S-210 (stop)"])
def test_a_command_behind_a_move_is_not_taken_for_a_remark(typed):
    assert reply(typed).request.cause is Trouble.SEVERAL
