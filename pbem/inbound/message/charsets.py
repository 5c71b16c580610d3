"""Turns the bytes of a mail into text that is safe to store and to show."""

import codecs
import re

# Mail labelled ASCII is often UTF-8, and mail labelled Latin-1 has the dashes of Windows.
_SUPERSETS = {"ascii": "utf-8", "iso8859-1": "cp1252"}
# Python offers these as codecs, but they are no charsets, and some take quadratic time.
_NO_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff]")


def decode(data: bytes, charset: str | None = None) -> str:
    """A charset that is missing or unknown is taken for UTF-8."""
    try:
        name = codecs.lookup(charset or "utf-8").name
        name = "utf-8" if name in _NO_CHARSETS else _SUPERSETS.get(name, name)
        text = data.decode(name, "replace")
    except (LookupError, ValueError, RuntimeError):
        text = data.decode("utf-8", "replace")
    return _UNPRINTABLE.sub("", text)
