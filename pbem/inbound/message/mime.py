"""Has the `email` package parse a mail, within our limits, and reads the fields that we need."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from email import policy, utils
from email.message import EmailMessage, Message
from email.parser import BytesFeedParser
from functools import cached_property
from itertools import islice

from bs4 import UnicodeDammit

from pbem.inbound.message import limits
from pbem.inbound.message.limits import Excess, RefusedMailError

# The package's value parsers take quadratic time, or recurse, on long values.
_MAX_VALUE = 2000
_MAX_ADDRESS = 254
_MAX_ID = 250
_LINES_AT_ONCE = 1000

_ATOMS = r"[\w!#$%&'*+/=?^`{|}~.-]+"
_ADDRESS = re.compile(rf"{_ATOMS}@[\w.-]+")
_MESSAGE_ID = re.compile(rf"<{_ATOMS}@(?:{_ATOMS}|\[[\w.:]+\])>", re.ASCII)
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff]")
_ENCLOSURES = {"message/rfc822", "message/global"}


class Part(EmailMessage):
    """A mail or one of its parts. Its fields are plain text, each on one line."""

    depth = 0

    def attach(self, payload: Message | str) -> None:
        assert isinstance(payload, Part)
        payload.depth = self.depth + 1
        if payload.depth > limits.MAX_DEPTH:
            raise RefusedMailError(Excess.DEPTH)
        super().attach(payload)

    def get_content_type(self) -> str:
        """Keeps the parser out of reports, and of encoded mails, which it would not decode."""
        is_encoded = self.keyword("content-transfer-encoding") in ("base64", "quoted-printable")
        if self.content_type.startswith("message/") and (is_encoded or not self.is_enclosure):
            return "text/plain"
        return self.content_type

    @property
    def content_type(self) -> str:
        declared = self.keyword("content-type")
        return declared if "/" in declared else "text/plain"  # RFC 2045, 5.2

    @property
    def is_enclosure(self) -> bool:
        return self.content_type in _ENCLOSURES

    @property
    def is_file(self) -> bool:
        disposition = "content-disposition"
        return self.keyword(disposition) == "attachment" or bool(
            self.parameter(disposition, "filename")
        )

    @property
    def children(self) -> list["Part"]:
        payload = self.get_payload() if self.is_multipart() else []
        return [part for part in payload if isinstance(part, Part)]

    def parts(self, *, enclosed: bool = False) -> Iterator["Part"]:
        """This part and those within it; the parts of enclosed mails only on request."""
        yield self
        if enclosed or not self.is_enclosure:
            for child in self.children:
                yield from child.parts(enclosed=enclosed)

    def text(self) -> str:
        data = self.get_payload(decode=True)
        charset = self.parameter("content-type", "charset").lower()
        return _text(data, charset) if isinstance(data, bytes) else ""

    def all(self, *names: str) -> list[str]:
        return [value for name in names for value in self.get_all(name, ())]

    def field(self, name: str) -> str:
        return str(self.get(name, ""))[:_MAX_VALUE]

    def keyword(self, name: str) -> str:
        """The field's first word in lower case, without parameters and comments."""
        return re.split(r"[;,( ]", self.field(name), maxsplit=1)[0].lower()

    def parameter(self, name: str, parameter: str) -> str:
        field = Message()
        field[name] = self.field(name)
        try:
            return utils.collapse_rfc2231_value(field.get_param(parameter, "", name))
        except (TypeError, ValueError):  # Broken continuations and charsets of RFC 2231.
            return ""

    def get_boundary(self, failobj: None = None) -> str | None:  # type: ignore[override]
        return self.parameter("content-type", "boundary") or failobj

    def message_ids(self, name: str) -> list[str]:
        """The well-formed ids. One with `=?` would be decoded when we write it back."""
        found = _MESSAGE_ID.findall(" ".join(self.all(name)))
        return [one for one in found if len(one) <= _MAX_ID and "=?" not in one]

    @cached_property
    def subject(self) -> str:
        return _without_encoded_words(self.field("subject"))

    @cached_property
    def author(self) -> tuple[str, str | None]:
        """The name in `From`, and its address if that is well-formed."""
        with suppress(RecursionError):  # Comments within comments.
            for name, address in utils.getaddresses([self.field("from")]):
                if len(address) <= _MAX_ADDRESS and _ADDRESS.fullmatch(address):
                    known = None if "=?" in address else address.lower()
                    return _without_encoded_words(name), known
        return "", None


def parse(raw: bytes) -> Part:
    """Raises `RefusedMailError`, and nothing else."""
    if len(raw) > limits.MAX_BYTES:
        raise RefusedMailError(Excess.SIZE)
    parser = BytesFeedParser(policy=_counting_policy())
    lines = islice(_lines(raw), limits.MAX_LINES)
    while some := "".join(islice(lines, _LINES_AT_ONCE)):
        parser.feed(some.encode("latin-1"))
    mail = parser.close()
    assert isinstance(mail, Part)
    return mail


def parse_headers(raw: bytes) -> Part:
    """The fields of a mail whose body may be missing. What exceeds the limits is left out."""
    lines = islice(_lines(raw[: limits.MAX_HEADER_BYTES]), limits.MAX_HEADER_FIELDS)
    return parse("".join(lines).partition("\n\n")[0][: limits.MAX_HEADER_BYTES].encode("latin-1"))


def _lines(raw: bytes) -> Iterator[str]:
    """With one kind of line ending, from the first field on."""
    return io.TextIOWrapper(io.BytesIO(raw.lstrip(b"\xef\xbb\xbf\r\n")), "latin-1")


def _counting_policy() -> policy.EmailPolicy:
    """Refuses at the first part or field too many, before the parser has built the rest."""
    parts = fields = size = 0

    class Counting(policy.EmailPolicy):
        def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
            nonlocal fields, size
            fields, size = fields + 1, size + sum(map(len, sourcelines))
            if fields > limits.MAX_HEADER_FIELDS or size > limits.MAX_HEADER_BYTES:
                raise RefusedMailError(Excess.HEADERS)
            name, value = super().header_source_parse(sourcelines)
            return name, " ".join(_text(value.encode("ascii", "surrogateescape")).split())

        def header_fetch_parse(self, name: str, value: str) -> str:
            is_encoding = name.lower() == "content-transfer-encoding"
            return re.sub("[ ;(].*", "", value) if is_encoding else value  # Without comments.

    def new_part(policy: policy.Policy) -> Message:
        nonlocal parts
        if (parts := parts + 1) > limits.MAX_PARTS:
            raise RefusedMailError(Excess.PARTS)
        return Part(policy)

    return Counting(message_factory=new_part)


def _text(data: bytes, charset: str = "") -> str:
    if not data:  # It would be logged as damaged.
        return ""
    # Python offers these two as codecs. They are no charsets, and take quadratic time.
    declared = [] if re.sub("[^a-z]", "", charset) in ("", "idna", "punycode") else [charset]
    # Mail labelled Latin-1 has the dashes of Windows.
    decoded = UnicodeDammit(
        data, declared, exclude_encodings=["iso-8859-1"], user_encodings=["utf-8", "cp1252"]
    )
    return _UNPRINTABLE.sub("", decoded.unicode_markup or "")


def _without_encoded_words(value: str) -> str:
    """RFC 2047."""
    with suppress(ValueError):  # A charset that is none.
        value = policy.default.header_factory("subject", value)
    return " ".join(_UNPRINTABLE.sub("", value).split())
