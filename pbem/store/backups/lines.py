"""The file: gzip, holding one JSON value a line. gzip's checksum vouches for all of it."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from io import BufferedWriter
from itertools import chain
from typing import IO, Any

from pbem.store import revisions
from pbem.store.backups.errors import BackupError, DamagedError

FORMAT = "pbem-backup"
VERSION = 1

_LONGEST_HEADER = 4096
# Well above the largest mail in base64.
_LONGEST_LINE = 256 * 2**20


def write(file: IO[bytes], revision: str, now: datetime, lines: Iterable[object]) -> None:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "revision": revision,
        "made_at": now.isoformat(),
    }
    encoder = json.JSONEncoder(separators=(",", ":"))
    packed = gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=4)
    with packed, BufferedWriter(packed, 2**16) as buffered:
        for line in chain([header], lines):
            buffered.write(encoder.encode(line).encode() + b"\n")


class Reader:
    """Checks the header at once. Iterating gives the other lines, each with its size."""

    def __init__(self, file: IO[bytes]) -> None:
        self._packed = gzip.GzipFile(mode="rb", fileobj=file)
        try:
            header = json.loads(self._line(_LONGEST_HEADER))
        except (ValueError, RecursionError, gzip.BadGzipFile):
            header = None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise BackupError("That file was not made by `pbem backup`.")
        if header.get("version") != VERSION or not revisions.is_known(str(header.get("revision"))):
            raise BackupError("The backup is from a newer version: upgrade, then restore it.")
        self.revision: str = header["revision"]
        try:
            self.made_at = datetime.fromisoformat(header["made_at"])
        except (KeyError, TypeError, ValueError):
            raise DamagedError from None

    def __iter__(self) -> Iterator[tuple[Any, int]]:
        try:
            while line := self._line(_LONGEST_LINE):
                yield json.loads(line), len(line)
        except (ValueError, RecursionError, gzip.BadGzipFile):
            raise DamagedError from None

    def _line(self, limit: int) -> bytes:
        try:
            return self._packed.readline(limit)
        except EOFError:
            raise DamagedError("is cut short") from None
        except zlib.error:
            raise DamagedError from None
