"""Replies to a turn mail, as real mail programs sent them.

Those in fixtures/real come from Thunderbird 153.9, Roundcube 1.6.5 and NeoMutt 20220429 of
Debian 12, which a script drove. Only the quoted pictures were cut down, to one pixel, and lines end
in LF. The fixtures beside that folder are model-written, after what is known of each program.
"""

import re

import pytest

from harness.positions import position
from pbem.inbound.transport import intake
from tests.inbound.samples import FIXTURES

PROGRAMS = [
    "neomutt-plain",
    "roundcube-html",
    "roundcube-plain",
    "thunderbird-html",
    "thunderbird-plain",
]
MOVE = "702-700xS 700-733 733-736xS"
ANNA = [236, 300, 316, 413, 620, 702]
BEN = [302, 400, 421, 436, 611, 636, 718]
CLEO = [100, 102, 112, 700, 705, 706, 736, 902]


@pytest.fixture
def database(sqlite):
    return sqlite


def answers_to(world, name):
    """The game stands as in the quoted mail. The reply gets this game's token."""
    quoted = position(ANNA, BEN, CLEO, roll=(9, 3, 2), stones=(None, 7, None), cards=["SAM"])
    world.start("anna", "ben", "cleo", position=quoted)
    turn = world.last("anna", "turn")
    raw = (FIXTURES / "real" / f"{name}.eml").read_bytes()
    token = re.search(rb"stein\+(\w+)@", raw)[1]
    intake.accept(world.site, raw.replace(token, turn.board[-26:].encode()))
    return [mail for mail in world.work() if mail.to == turn.to]


def fields(world):
    return world.game(1)["position"]["players"][0]["fields"]


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_move_is_played_at_once(world, program):
    (answer,) = answers_to(world, f"{program}-move")
    assert answer.kind == "receipt" and MOVE in answer.words
    assert fields(world) == [236, 300, 316, 413, 620, 736]


@pytest.mark.parametrize("program", PROGRAMS)
def test_an_empty_reply_plays_none_of_the_quoted_moves(world, program):
    (answer,) = answers_to(world, f"{program}-nothing")
    world.after(hours=2)
    assert answer.kind in ("refusal", "standing")
    assert (fields(world), world.game(1)["waiting_for"]) == (ANNA, [0])
