"""An SMTP server with moods, which notes every mail that it takes."""

import asyncio
import re
import threading
import time
from dataclasses import dataclass
from email import message_from_bytes
from email.header import decode_header, make_header
from email.utils import parseaddr
from enum import Enum, auto
from urllib.parse import unquote_plus

from harness.post_office import PostOffice


class Mood(Enum):
    WILLING = auto()
    REFUSES_RECIPIENT = auto()
    REFUSES_MAIL = auto()
    HANGS_BEFORE_MAIL = auto()
    HANGS_AFTER_MAIL = auto()
    THROTTLES = auto()
    """With the words of GMX, which sound like a dead mailbox."""
    LOSES_MAIL = auto()
    """It says yes, and owes the sender a bounce."""


@dataclass
class Delivery:
    """What a player or the audit needs of a mail; keeping thousands whole would be too much."""

    key: str
    message_id: str
    kind: str
    subject: str
    game: int
    """0 in a mail about no game, as is `decision`."""
    decision: int
    receipt: int | None
    """The decision whose receipt it carries."""
    to: str
    reply_to: str
    board: str | None
    suggested: list[str]
    began: float
    at: float
    confirmed: bool = False
    """Whether the sender was told that it was taken."""

    @classmethod
    def of(cls, data, began):
        message = message_from_bytes(data)
        plain = next(part for part in message.walk() if part.get_content_type() == "text/plain")
        text = plain.get_payload(decode=True).decode()
        board = re.search(r"^http://\S+/m/\w+", text, re.MULTILINE)
        moves = re.findall(r"^http://\S+/m/\w+\?move=(\S+)", text, re.MULTILINE)
        return cls(
            key=message["X-PBEM-Mail"],
            message_id=message["Message-ID"],
            kind=message["X-PBEM-Kind"],
            subject=str(make_header(decode_header(message["Subject"]))),
            game=int(message.get("X-PBEM-Game", 0)),
            decision=int(message.get("X-PBEM-Decision", 0)),
            receipt=int(message["X-PBEM-Receipt"]) if "X-PBEM-Receipt" in message else None,
            to=parseaddr(message["To"])[1],
            reply_to=parseaddr(message["Reply-To"])[1],
            board=board and board[0],
            suggested=[unquote_plus(move) for move in moves],
            began=began,
            at=time.monotonic(),
        )

    @property
    def asks(self):
        return self.kind in ("turn", "clear")

    @property
    def question(self):
        return self.game, self.decision, self.to


class MoodyOffice(PostOffice):
    def __init__(self):
        super().__init__()
        self.mood = Mood.WILLING
        self.deliveries = []
        self.lost = []
        self.on_delivery = lambda delivery: None
        self.mood_met = threading.Event()

    async def handle_RCPT(self, server, session, envelope, address, options):
        await self._hang_while(Mood.HANGS_BEFORE_MAIL)
        if self._is_in(Mood.REFUSES_RECIPIENT):
            return "451 4.7.1 Please try again later"
        if self._is_in(Mood.THROTTLES):
            return (
                "550-Requested action not taken: mailbox unavailable\r\n"
                "550 Failure sending mail. Try again later"
            )
        envelope.began = time.monotonic()  # Its sender is surely still alive.
        return await super().handle_RCPT(server, session, envelope, address, options)

    async def handle_DATA(self, server, session, envelope):
        if self._is_in(Mood.REFUSES_MAIL):
            return "452 4.3.1 No room just now"
        delivery = Delivery.of(envelope.original_content, envelope.began)
        if self._is_in(Mood.LOSES_MAIL):
            self.lost.append((envelope.mail_from, delivery))
            return "250 OK"
        self.deliveries.append(delivery)
        # If the sender hangs up meanwhile, aiosmtpd cancels this handler.
        await self._hang_while(Mood.HANGS_AFTER_MAIL)
        delivery.confirmed = True
        # Players see only these, or their move would make the repeat of the others needless.
        self.on_delivery(delivery)
        return "250 OK"

    def _is_in(self, mood):
        if self.mood is mood:
            self.mood_met.set()
        return self.mood is mood

    async def _hang_while(self, mood):
        while self._is_in(mood):
            await asyncio.sleep(0.05)
