"""Many games on a service that runs in other processes."""

import smtplib
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlencode, urlsplit

from harness.world import written
from pbem.search.suggestions import suggest
from pbem.services.base import user_input
from pbem.services.base.site import Site
from pbem.services.lobby import hosting
from pbem.settings import Settings


def start_games(database, games, seed, tables):
    seeds = (f"{seed}-{number}" for number in count())
    site = Site(Settings(), database, wake=lambda _queue: None, new_seed=lambda: next(seeds))
    for game in range(games):
        seats = tables[game % len(tables)]
        guests = [
            user_input.guest(who if ":" in who else f"{who}{game}@example.org") for who in seats
        ]
        with site.writing() as tx:
            hosting.arrange(tx, guests, hosting.Options(), start=True)


def good_move(ask):
    if ask.clearing:
        return "keep"
    return next((str(each.move) for each in suggest(ask.seat.game.state.position)), "pass")


def post(board, move):
    """The status and the page, without following a redirect."""
    url = urlsplit(board)
    connection = HTTPConnection(url.netloc, timeout=60)
    try:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", url.path, urlencode({"move": move}), form)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()
    finally:
        connection.close()


def reply(port, mail, move):
    # Its Message-ID follows from the move, so sending it twice is one mail delivered twice.
    own_id = f"<{mail.key}.{move.encode().hex()}@example.org>"
    message = written(move, From=mail.to, To=mail.reply_to, Message_ID=own_id)
    with smtplib.SMTP("127.0.0.1", port, "localhost", timeout=60) as client:
        client.send_message(message)
    return 250, ""


def bounce(port, return_path, mail):
    """As a host that wants mail to be authenticated sends it, some time after taking the mail."""
    report = f"{mail.to}: 550 5.7.26 This mail was not delivered, since it is unauthenticated."
    message = written(report, From="MAILER-DAEMON@example.org", To=return_path)
    with smtplib.SMTP("127.0.0.1", port, "localhost", timeout=60) as client:
        client.send_message(message, "<>")
