"""The site's players, who act on the mail that they get. Hosts pass, so their guests soon win."""

import re
import time
from collections import Counter

from harness import playing
from harness.programs import eventually
from tests.upgrade.people import PATIENCE, Person


class Club:
    def __init__(self, site, mails):
        self.site, self.mails = site, mails
        self.hosts = set()
        self.answered = {}

    def mail(self, to, kind, game=None):
        """The latest such mail, once there is one."""

        def found():
            mails = self.mails if game is None else self.about(game)
            return [mail for mail in mails if (mail.to, mail.kind) == (f"{to}@example.org", kind)]

        return eventually(found, f"a mail of the kind {kind} to {to}", PATIENCE)[-1]

    def about(self, game):
        return [mail for mail in self.mails if mail["X-PBEM-Game"] == str(game)]

    def reply(self, mail, text):
        self.site.deliver(mail.reply(text))

    def signing_in(self, name):
        """The form that the mailed link leads to."""
        person = Person(self.site, name)
        person.form("/sign-in", "/sign-in", address=person.address).send()
        link = self.mail(name, "sign-in").link("/sign-in/")
        return person.form(link, link.rpartition("/")[2], name=name.capitalize())

    def signed_in(self, name):
        form = self.signing_in(name)
        form.send()
        return form.person

    def create(self, host, *guests, **options):
        self.hosts.add(host.address)
        addresses = " ".join(f"{guest}@example.org" for guest in guests)
        host.form("/games/new", "/games/new", guests=addresses, **options).send()
        return int(re.search(r"/games/(\d+)", host.at)[1])

    def start(self, host, guest, **options):
        game = self.create(host, guest, **options)
        self.reply(self.mail(guest, "invitation", game), "accept")
        self.mail(guest, "start", game)
        return game

    def waiting(self, game):
        asking = {_ask(mail): mail for mail in self.about(game) if mail.kind in ("turn", "clear")}
        return [mail for ask, mail in asking.items() if ask not in self.answered]

    def answer(self, mail, way, move=None):
        idle = "keep" if mail.kind == "clear" else "pass"
        move = move or (idle if mail.to in self.hosts else mail.first_move)
        self.answered[_ask(mail)] = way
        if way == "link":
            status, page = playing.post(mail.board, move)
            assert status == 303, f"{mail.subject}: {move} gave {status}: {page[:2000]}"
        elif way == "reply":
            self.reply(mail, move)

    def bring(self, game, wanted):
        """Plays, one decision after another, until a mail is `wanted`. That one stays open."""
        while True:
            mail = eventually(lambda: self.waiting(game), f"game {game}'s next mail", PATIENCE)[0]
            if wanted(mail):
                return mail
            self.answer(mail, "link")

    def play(self, games, until):
        """Answers by link and by reply in turn, beginning with the mails that have come already."""
        answers, seen, since = Counter(), None, time.monotonic()
        while games := [game for game in games if not until(game)]:
            if seen != len(self.mails):
                seen, since = len(self.mails), time.monotonic()
                for game in games:
                    assert "refusal" not in (mail.kind for mail in self.about(game)), game
                    for mail in self.waiting(game):
                        answers[game] += 1
                        self.answer(mail, ("link", "reply")[(game + answers[game]) % 2])
            assert time.monotonic() - since < PATIENCE, f"The games {games} stand still."
            time.sleep(0.1)

    def finish(self, *games):
        self.play(games, until=lambda game: "over" in (mail.kind for mail in self.about(game)))

    def way_of(self, mail):
        return self.answered.get(_ask(mail))

    def mailed_values(self, game):
        """The flags of `pbem verify`: from the game's first mail, and from its last."""
        seed = self.site.game(game)["seed"]
        first, last = (
            next(
                value
                for mail in self.about(game)
                if mail.kind == kind
                for value in re.findall(r"\b[0-9a-f]{64}\b", mail.text)
                if value != seed
            )
            for kind in ("start", "over")
        )
        return ["--commitment", first, "--fingerprint", last]


def _ask(mail):
    return mail["X-PBEM-Game"], mail["X-PBEM-Decision"], mail.to
