"""What a site can be in the middle of when it is upgraded.

Each function runs under the release as far as its `yield`, which gives its game. The rest runs
under today's code, and leaves the game ready to be played to its end.
"""

import re
from datetime import UTC, datetime
from itertools import count

from tests.upgrade.people import Person


def finished(club, anna):
    game = club.start(anna, "ben", title="Grüße aus Köln")
    club.finish(game)
    yield game
    assert "Grüße aus Köln" in anna.get("/archive")
    assert "Grüße aus Köln" in anna.get(f"/games/{game}/replay")


def open_with_invitations(club, cleo):
    game = club.create(cleo, "dan", "dora")
    by_link, by_reply = (club.mail(name, "invitation", game) for name in ("dan", "dora"))
    club.hosts.add(by_reply.to)
    link = by_link.link("/invitation/")
    accepting = Person(club.site, "dan").form(link, answer="accept", name="Dan")
    yield game
    accepting.send()
    club.reply(by_reply, "accept")


def with_notes_and_talk(club, emil):
    game = club.start(emil, "fay")
    turn = _some_turns_in(club, game, "fay")
    emil.form(f"/games/{game}", "/notes", notes="Töpfe zuerst & dann <BUK>").send()
    emil.form(f"/games/{game}", "/say", say="Viel Glück!").send()
    club.reply(turn, "say: You will need it")
    emil.wait_for("You will need it", on=f"/games/{game}")
    yield game
    page = emil.get(f"/games/{game}")
    assert "Viel Glück!" in page and "You will need it" in page
    assert "Töpfe zuerst &amp; dann &lt;BUK&gt;" in emil.get(f"/games/{game}/notes")


def in_a_clearing(club, gus):
    game = club.start(gus, "hal")
    for moves in count():  # Two moves each put pieces on the board, and cannot win.
        mail = club.bring(game, lambda _mail: True)
        if mail.kind == "clear":
            break
        club.answer(mail, "link", mail.first_move if moves < 4 or _is_bare(club, game) else "pass")
    yield game
    assert club.site.game(game)["phase"] == "clear"


def paused(club, ida):
    game = club.start(ida, "jon")
    turn = _some_turns_in(club, game, "jon")
    ida.form(f"/games/{game}", "/pause").send()
    club.reply(turn, "pause")
    ida.wait_for("End the pause", on=f"/games/{game}")
    yield game
    ida.form(f"/games/{game}", "/pause", resume="1").send()


def with_standing_orders(club, kim):
    game = club.start(kim, "leo")
    turn = _some_turns_in(club, game, "leo")
    kim.form(f"/games/{game}", "/orders", clearing="home", hold="20").send()
    yield game
    shown = dict(kim.form(f"/games/{game}", "/orders").values)
    assert (shown["clearing"], shown["hold"]) == ("home", "20")
    club.answer(turn, "reply")


def on_vacation(club, mia):
    game = club.start(mia, "ned")
    _some_turns_in(club, game, "mia")
    mia.form("/settings", "/vacation", days="5").send()
    yield game
    assert "End my vacation" in mia.get("/settings")


def waiting_for_a_digest(club, ola):
    game = club.start(ola, "pam")
    _some_turns_in(club, game, "pam")
    hour = str((datetime.now(UTC).hour + 12) % 24)
    ola.form("/settings", "/notify", notify="digest", digest_hour=hour).send()
    while 0 not in club.site.game(game)["waiting_for"]:
        club.answer(club.bring(game, lambda _mail: True), "link")
    yield game
    assert ola.address not in (mail.to for mail in club.waiting(game))
    ola.form("/settings", "/notify", notify="at-once").send()


def with_a_question_to_confirm(club, ray):
    game = club.start(ray, "sue")
    turn = _some_turns_in(club, game, "sue")
    club.reply(turn, "resign")
    question = club.mail("sue", "confirm")
    yield game
    club.reply(question, "yes")
    club.mail("ray", "over", game)
    assert club.site.game(game)["winner"] == 0


STATES = {
    "anna": finished,
    "cleo": open_with_invitations,
    "emil": with_notes_and_talk,
    "gus": in_a_clearing,
    "ida": paused,
    "kim": with_standing_orders,
    "mia": on_vacation,
    "ola": waiting_for_a_digest,
    "ray": with_a_question_to_confirm,
}


def key_and_game(club, name):
    """Of somebody who plays the computer through the API."""
    person = club.signed_in(name)
    page = person.form("/settings/data", "/keys", label="Bot").send()
    person.form("/games/new", "/games/new", computer="easy").send()
    return re.search(r"pbem_\w+", page)[0], int(club.mail(name, "start")["X-PBEM-Game"])


def turn_to_reply_to(club, host, guest):
    return _some_turns_in(club, club.start(club.signed_in(host), guest), guest)


def _some_turns_in(club, game, name):
    """A turn mail to `name`, after both have had one."""
    turns = count(1)
    return club.bring(
        game,
        lambda mail: mail.kind == "turn" and next(turns) > 2 and mail.to == f"{name}@example.org",
    )


def _is_bare(club, game):
    return not any(player["fields"] for player in club.site.game(game)["position"]["players"])
