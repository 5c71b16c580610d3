"""What the typed words of a reply ask for, and how sure that is."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from pbem.cli.inspect_mail import inspect_mail
from pbem.engine import notation
from pbem.engine.errors import Misreading
from pbem.inbound.grammar.commands import Command, Link, Trouble, Unreadable, Verb
from pbem.inbound.grammar.phrases import subject_command
from pbem.inbound.grammar.reply import Certainty
from tests.inbound.samples import TOKEN, reply

HERE = Path(__file__).parent
LINK = f"https://stein.example/m/{TOKEN}?move=S-210+210-215"
CASES = [json.loads(line) for line in (HERE / "cases/expected.jsonl").read_text().splitlines()]


def labelled():
    replies = {}
    for line in (HERE / "replies.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("== "):
            group = replies.setdefault(line[3:], [])
        elif line and not line.startswith("# "):
            group.append(line.replace("⏎", "\n"))
    return replies


REPLIES = labelled()


def outcome(typed):
    reading = reply(typed, From="Xenia Vogt <xenia@example.org>")
    if isinstance(reading.request, Unreadable):
        return f"refused {reading.request.cause}"
    return " + ".join([f"{reading.certainty} {reading.request}", *map(str, reading.extras)])


@pytest.mark.parametrize("expected", REPLIES)
def test_replies_are_read_as_they_were_meant(expected):
    typed = REPLIES[expected]
    assert {each: outcome(each) for each in typed} == dict.fromkeys(typed, expected)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_inspect_mail_tells_what_would_be_done(case):
    found = json.loads(
        CliRunner().invoke(inspect_mail, [str(HERE / "cases" / case["file"])]).output
    )
    for key in "kind", "command", "proposed":
        assert found.get(key) == case.get(key)
    assert found["held"] == case.get("held", False)


MOVES = ("S-310", "S-310 310-315", "2", "pass")
WITH_A_MOVE = [
    typed
    for expected, group in REPLIES.items()
    for typed in group
    # Below the mark of a signature nothing is read.
    if expected.partition(" ")[2] in MOVES and "-- \n" not in typed
]
# The grammar's own words are among them, and so are words that no list holds.
WORDS = st.sampled_from(
    "thanks ben hi please move play my the is it that yes so now regards best all and for of "  # noqa: SIM905
    "danke bitte zug mein das und hallo gruß ja mail sent this information anna tel 5 030".split()
)
UNKNOWN = st.from_regex(r"[b-df-hj-np-rv-z][aeiou][b-df-hj-np-rv-z]{3,6}", fullmatch=True)


@st.composite
def sentences(draw):
    """With a word in lower case that is neither courtesy nor name, as every sentence has."""
    before = draw(st.lists(WORDS | UNKNOWN, min_size=1, max_size=6))
    after = draw(st.lists(WORDS | UNKNOWN, max_size=4))
    words = " ".join([*before, draw(UNKNOWN), *after])
    return words[0].upper() + words[1:] + draw(st.sampled_from(["", ".", "!", "?"]))


@given(st.sampled_from(WITH_A_MOVE), sentences(), st.sampled_from(["\n", "\n\n"]), st.data())
def test_no_added_sentence_makes_a_move_play_at_once(typed, sentence, gap, data):
    lines = typed.split("\n")
    # A disclaimer is known by its words, so a sentence within one cannot be told from it.
    footers = (at for at, line in enumerate(lines) if len(line) > 80)
    at = data.draw(st.integers(0, next(footers, len(lines))))
    added = gap.join(filter(None, ["\n".join(lines[:at]), sentence, "\n".join(lines[at:])]))
    assert not outcome(added).startswith("sure"), added


@pytest.mark.parametrize(
    "typed",
    [
        LINK,
        f"<{LINK}>",
        f"My move: {LINK}.",
        f"{LINK}<{LINK}>",
        f"S-210 210-215 <{LINK}>",
        f"S-210 210-215\n{LINK}",
        LINK.replace("+", "%20"),
        f"https://filter.example/?url=https%3A%2F%2Fs.example%2Fm%2F{TOKEN}%3Fmove%3DS-210%2B210-215&a=1",
    ],
)
def test_a_pasted_link_is_its_move(typed):
    reading = reply(typed)
    assert reading.request == Link(TOKEN, notation.read("S-210 210-215"))
    assert reading.certainty is Certainty.SURE


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (f"not {LINK}", "asked S-210 210-215"),
        (f"Why does {LINK} fail?", "asked S-210 210-215"),
        (f"{LINK}\nLovely weather.", "held S-210 210-215"),
        (f"{LINK[:-1]}O", "refused partly-understood"),
        (f"S-310\n{LINK}", "refused several"),
        (LINK.replace("+", "\n+"), "refused several"),
    ],
)
def test_a_pasted_link_is_doubted_like_any_move(typed, expected):
    assert outcome(typed) == expected


def test_a_refusal_carries_the_objection_of_the_engine():
    request = reply("Hi Ben, S-210 S-999").request
    assert request.cause is Trouble.PARTLY_UNDERSTOOD
    assert (request.error.cause, request.error.text) == (Misreading.UNKNOWN_FIELD, "999")


@pytest.mark.parametrize("second", ["S-31O", "S-310-", "My move: S-310 310-315"])
def test_a_step_is_not_taken_for_the_writers_initial(second):
    assert reply(f"S-310\n{second}", From="Sam Tate <sam@example.org>").command is None


def test_a_short_form_of_the_writers_name_is_a_signature():
    reading = reply("S-310\n\nAlex", From="Alexandra Roth <roth@example.org>")
    assert (reading.command, reading.certainty) == ("S-310", Certainty.SURE)


def test_what_was_typed_is_kept_without_quote_and_footer():
    assert reply("Hi,\n\n\nS-21O\nSent from my iPad\n> S-310\n-- \nAda").typed == "Hi,\n\nS-21O"
    assert len(reply("word " * 1000).typed) <= 300


def test_the_other_words_are_without_move_courtesy_and_signature():
    typed = "Hi all,\nWhat a roll! I play S-310.\nSee you at 8 :)\n\nRegards\nAda\nTel. 030 123456"
    assert reply(typed).words == "What a roll! See you at 8 :)"


def test_a_subject_that_is_a_command_is_the_request():
    assert reply("How does this work?", Subject="Help").request == Command(Verb.HELP)
    assert reply("S-210", Subject="Re: help").command == "S-210"
    assert reply("S-210", Subject="OK").command == "S-210"


@pytest.mark.parametrize("subject", ["Re: help", "help me move", "New ideas", "pass", "2", ""])
def test_other_subjects_are_no_commands(subject):
    assert subject_command(subject) is None


def test_the_players_of_a_new_game_may_stand_in_the_body():
    body = "Hi,\nben@example.org, cy@example.org\nbot:easy bot:easy\nRegards\nada@work.example"
    players = ("ben@example.org", "cy@example.org", "bot:easy", "bot:easy")
    assert reply(body, Subject="new").request == Command(Verb.NEW, players)


@pytest.mark.parametrize("body", ["ada@work.example", "Ada\noffice@work.example"])
def test_a_signature_below_a_subject_invites_nobody(body):
    assert reply(body, Subject="new bot:easy").command == "new bot:easy"
    assert reply(body, Subject="new").command == "new"


def test_german_words_outweigh_the_declared_language():
    assert reply("Hilfe", Content_Language="en-US").language == "de"
    assert reply("ich passe").language == "de"
    assert reply("help", Accept_Language="de-DE, en-US").language == "de"
    assert reply("help", Content_Language="fr").language == "en"
    assert reply("pause", Content_Language="fr").language is None
