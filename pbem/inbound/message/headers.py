"""The header fields of a mail or of one of its parts.

The `email` package's value parsers take quadratic time or recurse on odd input, so they are
only handed values of a sane length.
"""

import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import collapse_rfc2231_value, getaddresses
from functools import cached_property

from pbem.inbound.message import charsets

_MAX_VALUE = 2000
_MAX_ADDRESS = 254
_MAX_ID = 250

FIELD_START = re.compile(rb"^([!-9;-~]{1,100})[ \t]{0,10}:", re.MULTILINE)
_ATOMS = r"[\w!#$%&'*+/=?^`{|}~.-]+"
_ADDRESS = re.compile(rf"{_ATOMS}@[\w.-]+")
_MESSAGE_ID = re.compile(rf"<{_ATOMS}@(?:{_ATOMS}|\[[\w.:]+\])>", re.ASCII)
_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]+\?[bq]\?[^?]*\?=(?: (?==\?))?)+", re.IGNORECASE)


class Headers:
    """Fields by their lower-case names. A line that is no field continues the one before."""

    def __init__(self, block: bytes) -> None:
        self._fields: dict[str, list[str]] = {}
        pieces = FIELD_START.split(block)
        for name, value in zip(pieces[1::2], pieces[2::2], strict=True):
            unfolded = " ".join(charsets.decode(value).split())
            self._fields.setdefault(name.decode().lower(), []).append(unfolded)

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def all(self, *names: str) -> list[str]:
        return [value for name in names for value in self._fields.get(name, ())]

    def get(self, name: str) -> str:
        return self._fields.get(name, [""])[0][:_MAX_VALUE]

    def keyword(self, name: str) -> str:
        """The field's first word in lower case, without parameters and comments."""
        return re.split(r"[;,( ]", self.get(name), maxsplit=1)[0].lower()

    def parameter(self, name: str, parameter: str) -> str:
        field = Message()
        field[name] = self.get(name)
        try:
            return collapse_rfc2231_value(field.get_param(parameter, "", name))
        except (TypeError, ValueError):  # Broken continuations and charsets of RFC 2231.
            return ""

    def message_ids(self, name: str) -> list[str]:
        """The well-formed ids. One with `=?` would be decoded when we write it back."""
        found = _MESSAGE_ID.findall(" ".join(self.all(name)))
        return [one for one in found if len(one) <= _MAX_ID and "=?" not in one]

    @cached_property
    def content_type(self) -> str:
        declared = self.keyword("content-type")
        return declared if "/" in declared else "text/plain"  # RFC 2045, 5.2

    @cached_property
    def subject(self) -> str:
        return _decoded(self.get("subject"))

    @cached_property
    def author(self) -> tuple[str, str | None]:
        """The name in `From`, and its address if that is well-formed."""
        with suppress(RecursionError):  # Comments within comments.
            for name, address in getaddresses([self.get("from")]):
                if len(address) <= _MAX_ADDRESS and _ADDRESS.fullmatch(address):
                    return _decoded(name), None if "=?" in address else address.lower()
        return "", None


def _decoded(value: str) -> str:
    """The value on one line, with its encoded words (RFC 2047) read."""
    return " ".join(_ENCODED_WORDS.sub(_decoded_words, value).split())


def _decoded_words(words: re.Match[str]) -> str:
    try:
        chunks = decode_header(words[0])
    except (HeaderParseError, ValueError):
        return words[0]
    return "".join(
        chunk if isinstance(chunk, str) else charsets.decode(chunk, charset)
        for chunk, charset in chunks
    )
