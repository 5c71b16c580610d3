"""The whole service in one thread, with a clock and a post office that the test controls."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.utils import make_msgid, parseaddr
from functools import cache, cached_property
from itertools import count
from urllib.parse import unquote_plus, urlsplit

from jinja2 import BytecodeCache

from harness.browser import Browser
from pbem.engine import game as rules
from pbem.engine.dice import ROLLS, as_double, seeded
from pbem.engine.state import State
from pbem.inbound.transport import intake
from pbem.search.standing_orders import ClearingOrder, StandingOrders
from pbem.services.accounts import players
from pbem.services.base import user_input
from pbem.services.base.site import Site
from pbem.services.lobby import hosting
from pbem.services.mailroom import delivery
from pbem.services.operating import sweep
from pbem.services.play import advancing, computers
from pbem.services.review import making
from pbem.services.tournaments import course
from pbem.settings import Settings
from pbem.store.games import Ask, Game
from pbem.store.heartbeat import Heartbeat
from pbem.web.app import create_app

BASE = "http://localhost"


class _Compiled(dict, BytecodeCache):
    """Each test has an app of its own, which would otherwise compile every template anew."""

    def load_bytecode(self, bucket):
        bucket.code = self.get(bucket.key)

    def dump_bytecode(self, bucket):
        self[bucket.key] = bucket.code


_COMPILED = _Compiled()


class _Headers(HeaderRegistry):
    """The mail parser reads a part's Content-Type a dozen times, and would parse it each time."""

    __call__ = cache(HeaderRegistry.__call__)


_POLICY = policy.default.clone(header_factory=_Headers())


@dataclass
class Mail:
    """A mail as its recipient gets it."""

    sender: str
    to: str
    data: bytes

    # Parsed only as far as a test looks, since most mails are never opened.
    @cached_property
    def message(self):
        return message_from_bytes(self.data, policy=_POLICY)

    @cached_property
    def _head(self):
        return message_from_bytes(self.data.partition(b"\r\n\r\n")[0], policy=_POLICY)

    def __getitem__(self, header):
        return self._head[header]

    @cached_property
    def kind(self):
        return self["X-PBEM-Kind"]

    @property
    def subject(self):
        return str(self["Subject"])

    @property
    def reply_to(self):
        return parseaddr(str(self["Reply-To"]))[1]

    def part(self, subtype):
        return self.message.get_body((subtype,)).get_content().replace("\r\n", "\n")

    @cached_property
    def text(self):
        return self.part("plain")

    @property
    def words(self):
        """The text part without its line wrapping."""
        return " ".join(self.text.split())

    def links(self, fragment=""):
        found = re.findall(r"^(?:https?://|mailto:)\S+$", self.text, re.MULTILINE)
        return [link for link in found if fragment in link]

    def link(self, fragment):
        return self.links(fragment)[0]

    @property
    def code(self):
        return re.search(r"^\d{4} \d{4}$", self.text, re.MULTILINE)[0]

    @property
    def board(self):
        return self.link("/m/").partition("?")[0]

    @property
    def first_move(self):
        """The first that it links to. Not every roll has a suggestion, but one can always pass."""
        return unquote_plus(self.link("?move=").partition("=")[2])

    def reply(self, text, **headers):
        quote = "".join(f"> {line}\n" for line in self.text.splitlines())
        answering = {"From": self.to, "To": self.reply_to, "Subject": f"Re: {self.subject}"}
        answering["In_Reply_To"] = self["Message-ID"]
        return written(
            f"{text}\n\nOn Monday, Stein der Weisen wrote:\n{quote}", **answering | headers
        )


def written(text, **headers):
    """A person's mail. A header that is None is left out."""
    message = EmailMessage(policy.SMTP)
    defaults = {"To": "stein@games.example.org", "Message_ID": make_msgid(domain="example.org")}
    for name, value in (defaults | headers).items():
        if value is not None:
            message[name.replace("_", "-")] = value
    message.set_content(text)
    return message


class World:
    def __init__(self, database, folder, **settings):
        self.now = datetime(2027, 3, 1, 12, tzinfo=UTC)
        self.woken = []
        self.sent = []
        self.seeds = (f"seed {number}" for number in count())
        defaults = {"base_url": BASE, "secret_key": "test", "mail_from": "stein@games.example.org"}
        defaults["review_every_game"] = False  # It takes seconds, and few tests look at it.
        defaults["teach_newcomers"] = False  # Everybody is new here, and most tests count mails.
        self.site = Site(
            Settings(data_dir=folder, **defaults | settings),
            database,
            self.woken.append,
            clock=lambda: self.now,
            new_seed=lambda: next(self.seeds),
        )

    @cached_property
    def app(self):
        app = create_app(self.site)
        app.jinja_env.bytecode_cache = _COMPILED
        return app

    @cached_property
    def guest(self):
        return self.app.test_client(use_cookies=False)

    def wait(self, **duration):
        """Lets time pass with the service up. To have it down meanwhile, set `now` instead."""
        self.now += timedelta(**duration)
        with self.site.writing() as tx:
            tx.db.merge(Heartbeat(id=1, at=self.now))

    def after(self, **duration):
        """Waits, sweeps, and returns the mails that this brings."""
        self.work()
        self.wait(**duration)
        sweep.sweep(self.site)
        return self.work()

    def send(self, parcel):
        self.sent.append(Mail(parcel.sender, parcel.recipient, parcel.data))

    def work(self):
        """Does what the workers would, and returns the mails that went out."""
        before = len(self.sent)
        site = self.site
        while (
            intake.handle_next(site)
            or course.step_next(site)
            or computers.think_next(site)
            or delivery.send_next(site, self)
            or making.review_next(site)
        ):
            pass
        return self.sent[before:]

    def receive(self, message):
        """Takes a mail in, and returns what went out because of it."""
        self.work()
        intake.accept(self.site, message.as_bytes(), message["From"], [message["To"]])
        return self.work()

    def reply(self, mail, text, **headers):
        return self.receive(mail.reply(text, **headers))

    def last(self, name, kind=None):
        """The latest mail to `name`@example.org."""
        self.work()
        mails = (mail for mail in reversed(self.sent) if mail.to == f"{name}@example.org")
        return next(mail for mail in mails if kind in (None, mail.kind))

    def start(self, *names, position=None, then=None, clearings="ask", **options):
        """A running game's id. With `position` it stands there, and `then` is the next roll.

        `clearings` is everybody's order for them. With None they have the site's default.
        """
        guests = [
            user_input.guest(name if ":" in name else f"{name}@example.org") for name in names
        ]
        with self.site.writing() as tx:
            game = hosting.arrange(tx, guests, hosting.Options(**options), start=True)
            for seat in game.seats if clearings else ():
                seat.orders = StandingOrders(ClearingOrder(clearings))
            if position:
                state = State(position, game.state.rolls, 1, game.state.decision + 1)
                advancing.advance(tx, game, rules.Progress(state))
                game.seed = seed_for(state.rolls + 1, then)
        return game.id

    def game(self, game_id):
        return self.guest.get(f"/api/v1/games/{game_id}").json

    def board(self, game_id, seat=None):
        """The path of the move page that a seat was mailed, without writing the mail."""
        with self.site.reading() as tx:
            game = tx.db.get_one(Game, game_id)
            seat = game.state.waiting_for[0] if seat is None else seat
            ask: Ask = game.seats[seat].open_ask
            return f"/m/{ask.token}"

    def play(self, game_id, move, seat=None):
        return self.guest.post(self.board(game_id, seat), data={"move": move})

    def browser(self, name=None, language="en"):
        """A client with cookies, signed in as `name` the way a person would."""
        browser = Browser(self.app.test_client(), language)
        if name:
            browser.press("/sign-in", address=f"{name}@example.org")
            mail = self.last(name, "sign-in")
            if links := mail.links("/sign-in/"):
                page = browser.get(urlsplit(links[0]).path)
            else:
                page = browser.press("/sign-in/sent", code=mail.code)
            if page.request.path.startswith("/sign-in/"):
                named = {"name": name.capitalize()} if 'name="name"' in page.text else {}
                browser.press(page, **named)
        return browser

    def player(self, name, /, **changes):
        """Sets a player up before any game."""
        with self.site.writing() as tx:
            player = players.known_or_new(tx, user_input.contact(f"{name}@example.org"))
            for column, value in changes.items():
                setattr(player, column, value)

    def with_settings(self, **changes):
        self.site = replace(self.site, settings=Settings(**dict(self.site.settings) | changes))
        for outdated in "app", "guest":
            vars(self).pop(outdated, None)


@cache
def seed_for(number, roll=None):
    """A seed whose roll `number` is `roll` (or any but a double), then 12 that are no double."""
    if roll and roll not in ROLLS:
        raise ValueError(f"The dice cannot show {roll}.")

    def fits(seed):
        dice = seeded(seed)
        first = dice(number) == roll if roll else not as_double(dice(number))
        return first and not any(as_double(dice(number + ahead)) for ahead in range(1, 13))

    return next(filter(fits, map(str, count())))
