"""The words that people may type, in one file a language. It lies below everything else.

An entry lists phrases in lower case. `(a|b)` is a choice, and `?` makes something optional.
Every language is read at all times, whatever a player's own language is.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

_FILES = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*.toml"))
}


@cache
def pattern(entry: str, language: str | None = None) -> str:
    """Matches any phrase of an entry such as `notation.pass`, and captures nothing."""
    section, key = entry.split(".")
    ways = []
    for file in [_FILES[language]] if language else _FILES.values():
        spellings = {ord(a): f"({a}|{b})" for a, b in file.get("spellings", {}).items()}
        ways += [phrase.translate(spellings) for phrase in file[section][key]]
    return re.sub(r"\((?!\?)", "(?:", f"({'|'.join(sorted(ways, key=len, reverse=True))})")
