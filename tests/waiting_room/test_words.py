"""The room's words among all others. What they mean stands in tests/inbound/replies.txt."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem import i18n
from pbem.inbound.grammar import reply as first_reading
from pbem.inbound.grammar.commands import Choice, Trouble, Unreadable
from pbem.inbound.reading import glance
from pbem.services.waiting_room.wishes import PACES, SIZES, Wish
from tests.inbound.samples import mail, reply
from tests.inbound.test_grammar import WITH_A_MOVE

ROOM_WORDS = ["play", "spielen", "play fast", "play 3 slow", "zu dritt spielen", "stop waiting"]


@given(st.sampled_from(WITH_A_MOVE), st.sampled_from(ROOM_WORDS), st.booleans())
def test_beside_a_move_they_never_take_its_place(typed, words, above):
    lines = [words, *typed.split("\n")] if above else [*typed.split("\n"), words]
    first, read = first_reading.read(lines, None, "Ada ada@example.org"), reply("\n".join(lines))
    assert not str(read.request).startswith(("play", "stop w")) or read.request == first.request
    if isinstance(first.request, Choice):
        assert (read.request, read.certainty) == (first.request, first.certainty)


@pytest.mark.parametrize(
    "typed",
    [
        "I can't play today",
        "We play tennis on Sunday.",
        "Bitte nicht spielen",
        "I leave for Rome on Monday",
        "Lovely weather.\n\nBest regards\nAda\nPlay",
        "play 3 fast slow",
        "play the computer",
    ],
)
def test_other_talk_of_playing_asks_for_nothing(typed):
    assert reply(typed).request == Unreadable(Trouble.NOT_FOUND)


@pytest.mark.parametrize(
    ("subject", "text", "command"),
    [
        ("Play", "", "play"),
        ("play 4", "Thanks!", "play 4"),
        ("Spielen", "zu dritt", "play 3"),
        ("play", "play 3 fast", "play 3 fast"),
        ("play", "S-310", "S-310"),
        ("Stop waiting", "", "stop waiting"),
        ("Re: play", "", None),
        ("Play tennis?", "", None),
    ],
)
def test_a_subject_is_enough(subject, text, command):
    assert reply(text, Subject=subject).command == command


def test_a_number_below_the_subject_may_be_the_size():
    assert str(reply("4", Subject="play").alternative.request) == "play 4"


def test_in_somebodys_own_mailbox_only_a_plain_wish_is_ours():
    subjects = "play", "Spielen zu dritt", "Play it again", "Play tennis?", "play fast slow"
    ours = [glance(mail(Subject=subject)).command is not None for subject in subjects]
    assert ours == [True, True, False, False, False]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_each_reply_that_a_mail_offers_is_read_as_its_wish(language):
    for size in SIZES:
        for pace, hours in PACES.items():
            with i18n.speaking(language):
                words = Wish(size, hours, computers=True).as_reply
            assert reply(words).command == f"play {size} {pace} with computers"
