"""Splits a mail into its parts (RFC 2046), within the limits.

The `email` package builds the whole tree, a line at a time, before anything can be counted. This
only looks for boundaries, stops at the first excess, and decodes a body when it is asked for.
"""

import binascii
import codecs
import re
import string
from collections.abc import Iterator
from dataclasses import dataclass

from pbem.inbound.message import charsets, limits
from pbem.inbound.message.headers import FIELD_START, Headers
from pbem.inbound.message.limits import Excess, RefusedMailError

_BLANK_LINE = re.compile(rb"\n\r*\n")
# A pipe may put the "From " line of an mbox first.
_PREAMBLE = re.compile(b"(?:" + codecs.BOM_UTF8 + rb")?[\r\n]*(?:From [^\n]*\n)?")
_NOT_BASE64 = bytes(set(range(256)) - set(f"{string.ascii_letters}{string.digits}+/".encode()))
_ENCLOSURES = {"message/rfc822", "message/global"}


@dataclass(frozen=True)
class Part:
    headers: Headers
    body: memoryview
    children: tuple["Part", ...]

    @property
    def is_enclosure(self) -> bool:
        return self.headers.content_type in _ENCLOSURES

    @property
    def is_attachment(self) -> bool:
        return self.headers.keyword("content-disposition") == "attachment" or bool(
            self.headers.parameter("content-disposition", "filename")
        )

    def walk(self, *, enclosed: bool = False) -> Iterator["Part"]:
        """This part and those within it; the parts of enclosed mails only on request."""
        yield self
        if enclosed or not self.is_enclosure:
            for child in self.children:
                yield from child.walk(enclosed=enclosed)

    def text(self) -> str:
        data = bytes(self.body)
        match self.headers.keyword("content-transfer-encoding"):
            case "base64":
                data = _from_base64(data)
            case "quoted-printable":
                data = binascii.a2b_qp(data)
        return charsets.decode(data, self.headers.parameter("content-type", "charset"))


def parse(raw: bytes) -> Part:
    """Raises `RefusedMailError`, and nothing else."""
    if len(raw) > limits.MAX_BYTES:
        raise RefusedMailError(Excess.SIZE)
    raw = _from_first_field(raw)
    return _Splitter(raw).part(0, len(raw), depth=0)


def parse_headers(raw: bytes) -> Headers:
    """The headers of a mail whose body may be missing. What exceeds the limit is left out."""
    raw = _from_first_field(raw[: limits.MAX_HEADER_BYTES])
    return Headers(raw[: _body_start(raw, 0, len(raw))])


class _Splitter:
    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        self._parts = 0
        self._header_bytes = 0
        self._header_fields = 0

    def part(self, start: int, end: int, depth: int) -> Part:
        self._parts += 1
        if self._parts > limits.MAX_PARTS:
            raise RefusedMailError(Excess.PARTS)
        if depth > limits.MAX_DEPTH:
            raise RefusedMailError(Excess.DEPTH)
        body = _body_start(self._raw, start, end)
        headers = self._headers(start, body)
        children = (self.part(*span, depth + 1) for span in self._spans(headers, body, end))
        return Part(headers, memoryview(self._raw)[body:end], tuple(children))

    def _headers(self, start: int, end: int) -> Headers:
        self._header_bytes += end - start
        if self._header_bytes > limits.MAX_HEADER_BYTES:
            raise RefusedMailError(Excess.HEADERS)
        block = self._raw[start:end]
        self._header_fields += len(FIELD_START.findall(block))
        if self._header_fields > limits.MAX_HEADER_FIELDS:
            raise RefusedMailError(Excess.HEADERS)
        return Headers(block)

    def _spans(self, headers: Headers, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Where the parts within a body lie. A missing last boundary is forgiven."""
        encoded = headers.keyword("content-transfer-encoding") in ("base64", "quoted-printable")
        if headers.content_type in _ENCLOSURES and not encoded:
            yield start, end
        if not headers.content_type.startswith("multipart/"):
            return
        boundary = re.escape(headers.parameter("content-type", "boundary").encode(errors="replace"))
        if not boundary:
            return
        delimiter = re.compile(rb"\n--" + boundary + rb"(--)?[ \t\r]*+(?=\n|\Z)")
        opened = None
        for line in delimiter.finditer(self._raw, start - 1, end):
            if opened is not None:
                yield min(opened, line.start()), line.start()
            if line[1]:
                return
            opened = min(line.end() + 1, end)
        if opened is not None:
            yield opened, end


def _from_first_field(raw: bytes) -> bytes:
    if b"\n" not in raw:
        raw = raw.replace(b"\r", b"\n")
    return _PREAMBLE.sub(b"", raw, count=1)


def _body_start(raw: bytes, start: int, end: int) -> int:
    if not FIELD_START.match(raw, start, end):
        return start
    blank = _BLANK_LINE.search(raw, start, end)
    return blank.end() if blank else end


def _from_base64(data: bytes) -> bytes:
    """As much as can be read, whatever the padding."""
    digits = data.partition(b"=")[0].translate(None, _NOT_BASE64)
    return binascii.a2b_base64((digits[:-1] if len(digits) % 4 == 1 else digits) + b"==")
