"""How many mails one player gets in a game of 13 moves and 8 clearings, from signing in."""

from collections import Counter
from itertools import count

import pytest

from harness.positions import position
from pbem.engine.dice import as_double, seeded
from pbem.engine.moves import PASS
from pbem.services.games import log
from pbem.services.play import computers

MOVES, CLEARINGS = 13, 8
# On the ways of every place, so each double asks her to clear.
ANNAS_FIELDS = [110, 336, 410, 610, 810]
OLD, NEW = {"combined_mail": False, "mail_waits": False}, {}
ASKING = {"turn": MOVES, "clear": CLEARINGS}
ALWAYS = {"sign-in": 1, "start": 1, "over": 1}


@pytest.fixture
def database(sqlite):
    return sqlite


def ends_in_time(seed, rolled):
    """Whether the last stone stays on place 3, and her last roll can touch it."""
    rolls = map(seeded(seed), count(rolled + 1))
    played = [next(rolls) for _ in range(2 * (MOVES - 1) + CLEARINGS)]
    doubles = [roll for roll in played if as_double(roll)]
    moves_it = any(red == black for _blue, red, black in doubles)
    last = played[-1]
    return len(doubles) == CLEARINGS and not moves_it and 3 in last and not as_double(last)


@pytest.fixture
def play(world, monkeypatch):
    """Everybody passes until Anna wins, so that only the dice decide how long it takes."""
    monkeypatch.setattr(computers, "choose_move", lambda _position, _level, seed: PASS)

    def play(rival, way, settings):
        world.player("anna", **settings)
        signed_in = world.browser("anna")
        opening = position(ANNAS_FIELDS, cards=["ROL", "SAM"])
        game = world.start("anna", rival, position=opening)
        with world.site.writing() as tx:
            row = log.lock(tx, game)
            row.seed = next(s for s in map(str, count()) if ends_in_time(s, row.state.rolls))
        moves = ["pass"] * (MOVES - 1) + ["T3"]
        while moves:
            world.after(seconds=40)
            state = world.game(game)
            if state["waiting_for"] == [1]:
                world.after(hours=1)
                world.play(game, "pass")
                continue
            kind, typed = ("clear", "keep") if state["phase"] == "clear" else ("turn", moves.pop(0))
            if way == "reply":
                world.reply(world.last("anna", kind), typed)
            else:
                browser = signed_in if way == "site" else world.browser()
                browser.press(f"{world.board(game)}?move={typed}")
        world.after(days=1)
        assert world.game(game)["winner"] == 0
        return [mail for mail in world.sent if mail.to == "anna@example.org"]

    return play


@pytest.mark.parametrize(
    ("rival", "way", "settings", "total", "kinds"),
    [
        ("bot:easy", "reply", OLD, 45, ASKING | {"receipt": 21}),
        ("bot:easy", "reply", NEW, 24, ASKING),
        ("bot:easy", "site", OLD, 24, ASKING),
        ("bot:easy", "site", NEW, 4, {"turn": 1}),
        ("bot:easy", "link", NEW, 24, ASKING),
        ("ben", "reply", NEW, 36, ASKING | {"receipt": 12}),
        ("ben", "site", NEW, 16, {"turn": 11, "clear": 2}),
    ],
)
def test_the_mails_of_a_game(play, rival, way, settings, total, kinds):
    mails = play(rival, way, settings)
    assert (len(mails), Counter(mail.kind for mail in mails)) == (total, ALWAYS | kinds)
    receipts = [mail for mail in mails if mail.kind == "receipt" or mail["X-PBEM-Receipt"]]
    assert len(receipts) == (MOVES + CLEARINGS if way == "reply" else 0)
