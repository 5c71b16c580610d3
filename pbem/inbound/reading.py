"""Reads a mail: what it is, whose decision it concerns, and what it asks for. No I/O."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbem.i18n import LANGUAGES
from pbem.inbound.grammar import asides, reply, room, second_reading
from pbem.inbound.grammar.commands import Command, Request, Unreadable, Verb
from pbem.inbound.grammar.phrases import subject_command
from pbem.inbound.grammar.reply import Certainty, Reply
from pbem.inbound.message import body, bounces, mime, reply_text, screening, tokens
from pbem.inbound.message.limits import RefusedMailError
from pbem.inbound.message.mime import Part
from pbem.inbound.message.screening import Nature
from pbem.mail.status import Refusal
from pbem.vocabulary import pattern

__all__ = ["Glance", "Nature", "Reading", "RefusedMailError", "glance", "read_mail"]

_MAX_EXCERPT = 300
_MAX_NAME = 100
_MAX_REFERENCES = 20
_FIRST_WORDS = [Command(verb) for verb in (Verb.ACCEPT, Verb.DECLINE, Verb.HELP, Verb.YES)]
_FIRST_WORDS += [Command(Verb.RULES)]


@dataclass(frozen=True)
class Reading(Reply):
    kind: Nature
    author: str | None
    author_name: str
    subject: str
    message_id: str | None
    references: tuple[str, ...]
    language: str | None
    tokens: tuple[str, ...]
    mail_ids: tuple[str, ...] = ()
    failure: Refusal | None = None
    unsubscribes: bool = False
    """A mail program's button wrote it, so its text means nothing and it gets no answer."""

    @property
    def command(self) -> str | None:
        """What is carried out without a further word, at once or after it was held."""
        is_void = self.proposed or isinstance(self.request, Unreadable | None)
        return None if is_void else str(self.request)

    @property
    def proposed(self) -> str | None:
        return str(self.request) if self.certainty is Certainty.ASKED else None


@dataclass(frozen=True, slots=True)
class Glance:
    """What the headers alone tell."""

    kind: Nature
    tokens: tuple[str, ...]
    command: Command | None


def read_mail(raw: bytes, *, sender: str | None = None, recipients: Sequence[str] = ()) -> Reading:
    """Raises `RefusedMailError`, and nothing else.

    `sender` and `recipients` are the envelope, if it is known; "" is the null return path.
    """
    mail = mime.parse(raw)
    reading = _from_headers(mail, screening.screen(mail, sender, recipients), recipients)
    if reading.kind is Nature.REPLY and screening.unsubscribes(mail):
        return replace(reading, request=Command(Verb.STOP), unsubscribes=True)
    if reading.kind is Nature.REPLY:
        return _with_request(reading, reply_text.typed_lines(body.text_of(mail)))
    if reading.kind is Nature.AUTO_REPLY:
        return reading
    reading = replace(reading, mail_ids=bounces.reported_ids(mail, recipients))
    if reading.kind is Nature.COMPLAINT:
        return reading
    from_daemon = screening.is_from_daemon(mail)
    return replace(reading, failure=bounces.failure(mail, from_daemon=from_daemon))


def glance(header_bytes: bytes) -> Glance:
    """Enough to decide whether a mail in somebody's own mailbox is ours. Never raises."""
    headers = mime.parse_headers(header_bytes)
    kind = screening.by_headers(headers, None, ())
    command = subject_command(headers.subject) or room.in_subject(headers.subject)
    return Glance(kind, tokens.candidates(headers), command if kind is Nature.REPLY else None)


def _from_headers(headers: Part, kind: Nature, recipients: Sequence[str]) -> Reading:
    name, address = headers.author
    # RFC 5322, 3.6.4: without References, In-Reply-To stands in for it.
    thread = headers.message_ids("references") or headers.message_ids("in-reply-to")
    hints = (headers.keyword(f).partition("-")[0] for f in ("content-language", "accept-language"))
    return Reading(
        kind=kind,
        author=address,
        author_name=name[:_MAX_NAME],
        subject=headers.subject,
        message_id=next(iter(headers.message_ids("message-id")), None),
        references=tuple(thread[-_MAX_REFERENCES:]),
        language=next((hint for hint in hints if hint in LANGUAGES), None),
        tokens=tokens.candidates(headers, recipients),
    )


def _with_request(reading: Reading, lines: list[str]) -> Reading:
    headed, author = subject_command(reading.subject), f"{reading.author_name} {reading.author}"
    read = reply.read(lines, headed, author)
    read = read if headed else asides.with_particulars(read, lines, author)
    read = asides.with_names(read, [reading.subject, *lines] if headed else lines)
    if isinstance(request := read.request, Unreadable):
        request = replace(request, text=_excerpt(request.text))
    is_headed = headed or room.in_subject(reading.subject)
    words = f"{reading.subject if is_headed else ''} {read.typed}".lower()
    read = replace(read, request=request, typed=_excerpt(read.typed))
    read = read if headed else second_reading.add(read, lines, reading.subject, author)
    read = asides.with_questions(read)
    language = _language(words, read.request, reading.language)
    return replace(reading, **vars(read), language=language)


def _language(words: str, request: Request | None, declared: str | None) -> str | None:
    """The writer's words say more than their program does, but everybody may type English."""
    entries: tuple[str, ...] = "commands", "notation", "courtesy.pick", "questions", "labels.zone"
    entries += tuple(f"particulars.{each}" for each in ("name", "zone", "address", "correct"))
    spoken = (c for c in LANGUAGES if c != "en" and re.search(pattern(*entries, language=c), words))
    return next(spoken, declared or ("en" if request in _FIRST_WORDS else None))


def _excerpt(text: str) -> str:
    return text if len(text) <= _MAX_EXCERPT else f"{text[: _MAX_EXCERPT - 1].rstrip()}…"
