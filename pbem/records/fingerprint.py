"""One value for all rolls and actions of a game, exactly as docs/records.md defines it."""

import hashlib
from collections.abc import Iterable

from pbem.engine.events import Event
from pbem.records import entries


def fingerprint(log: Iterable[Event]) -> str:
    """Names are left out, so it still holds after somebody has renamed or deleted an account."""
    lines = "".join(f"{entry}\n" for entry in entries.of_log(log))
    return hashlib.sha256(lines.encode("ascii")).hexdigest()
