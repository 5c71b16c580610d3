"""Reads a record in either format, however it was saved."""

import json
import re

from pbem.i18n import _
from pbem.records import json_format, text_format
from pbem.records.errors import RecordError
from pbem.records.sheet import Sheet

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024


def read(data: bytes) -> Sheet:
    text = text_of(data)
    if not text.strip():
        raise RecordError(_("The record is empty."))
    return json_format.read(text) if text.lstrip().startswith("{") else text_format.read(text)


def text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise too_large()
    return re.sub("\r\n?", "\n", _decoded(data))


def too_large() -> RecordError:
    return RecordError(_("A record has at most %(limit)s MB.", limit=MAX_MEGABYTES))


def _decoded(data: bytes) -> str:
    try:
        # Both formats begin with ASCII, which is all that JSON's way of telling needs.
        # Libraries that guess by statistics misread short texts, even valid UTF-8.
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise RecordError(
            _("This is not text in UTF-8 or UTF-16. Save it as UTF-8."), line
        ) from None
