"""Finds our tokens, and the ids of our mails, where mail programs and servers leave them."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from pbem.inbound.message.mime import Part
from pbem.store.columns import TOKEN_PATTERN

# Each candidate costs a look-up.
_MAX_CANDIDATES = 20

_FLAGS = re.IGNORECASE | re.ASCII
_IN_ADDRESS = re.compile(rf'\+({TOKEN_PATTERN})"?@', _FLAGS)
_IN_MESSAGE_ID = re.compile(rf"(?:<|(?<!\S))({TOKEN_PATTERN})\.[^\s<>@]*+@", _FLAGS)
_IN_SUBJECT = re.compile(rf"\[({TOKEN_PATTERN})\]", _FLAGS)
_BOUNCE_ADDRESS = re.compile(rf"\+bounce-({TOKEN_PATTERN})@", _FLAGS)
_QUOTED_MAIL_ID = re.compile(
    rf"(?:X-PBEM-Mail\W{{1,20}}(?:value\W{{1,9}})?|\+bounce-)({TOKEN_PATTERN})\b", _FLAGS
)
_RECIPIENT_FIELDS = ("delivered-to", "x-original-to", "envelope-to", "x-envelope-to", "to", "cc")


def candidates(headers: Part, recipients: Sequence[str] = ()) -> tuple[str, ...]:
    """The likeliest first. `References` lists the oldest mail first, so it is read backwards."""
    return _distinct(
        [
            *_IN_ADDRESS.findall(_addressees(headers, recipients)),
            *_IN_MESSAGE_ID.findall(" ".join(headers.all("in-reply-to"))),
            *reversed(_IN_MESSAGE_ID.findall(" ".join(headers.all("references")))),
            *_IN_SUBJECT.findall(headers.subject),
        ]
    )


def bounce_ids(headers: Part, recipients: Sequence[str] = ()) -> tuple[str, ...]:
    """The ids in the bounce addresses that this mail was sent to."""
    return _distinct(_BOUNCE_ADDRESS.findall(_addressees(headers, recipients)))


def mail_ids(headers: Part, recipients: Sequence[str], texts: Iterable[str]) -> tuple[str, ...]:
    """The ids that a report was sent to, and then those that its texts quote."""
    quoted = (match[1] for text in texts for match in _QUOTED_MAIL_ID.finditer(text))
    return _distinct([*bounce_ids(headers, recipients), *quoted])


def _addressees(headers: Part, recipients: Sequence[str]) -> str:
    return " ".join([*recipients, *headers.all(*_RECIPIENT_FIELDS)])


def _distinct(found: Iterable[str]) -> tuple[str, ...]:
    return tuple(islice(dict.fromkeys(map(str.lower, found)), _MAX_CANDIDATES))
