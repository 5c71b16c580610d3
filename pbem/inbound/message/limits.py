"""What no honest mail exceeds."""

from enum import StrEnum

MAX_BYTES = 25 * 1024 * 1024
# The parser works a line at a time. What lies below these is not read: 25 MB of photos are fewer.
MAX_LINES = 450_000
MAX_PARTS = 500
MAX_DEPTH = 20
# Both are for the headers of all parts together.
MAX_HEADER_BYTES = 512 * 1024
MAX_HEADER_FIELDS = 5000


class Excess(StrEnum):
    SIZE = "size"
    PARTS = "parts"
    DEPTH = "depth"
    HEADERS = "headers"


_SENTENCES = {
    Excess.SIZE: f"The mail is larger than {MAX_BYTES // 1024 // 1024} MB.",
    Excess.PARTS: f"The mail has more than {MAX_PARTS} parts.",
    Excess.DEPTH: f"The mail's parts are nested more than {MAX_DEPTH} deep.",
    Excess.HEADERS: (
        f"The mail's headers are longer than {MAX_HEADER_BYTES // 1024} KB"
        f" or have more than {MAX_HEADER_FIELDS} fields."
    ),
}


class RefusedMailError(Exception):
    """The mail is not read at all, and sending it again will not help."""

    def __init__(self, cause: Excess) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return _SENTENCES[self.cause]
