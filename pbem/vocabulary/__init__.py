"""The words that people may type, in one file a language. It lies below everything else.

An entry is a text of lower-case phrases, between commas or on lines of their own. A phrase is a
regular expression, mostly with no more than `(a|b)` for a choice and `?` for what is optional.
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
LANGUAGES = tuple(_FILES)


@cache
def pattern(*entries: str, language: str | None = None) -> str:
    """Matches the phrases of entries such as `notation.pass`, as whole words. Captures nothing."""
    ways = [way for entry in entries for _, way in _phrases(entry, language)]
    return rf"(?<![^\W\d])(?:{'|'.join(sorted(ways, key=len, reverse=True))})(?![^\W\d]|'\w)"


def rank(entry: str, word: str) -> int:
    """Where a word stands in an entry that counts upwards from 1, or 0 if it is not there."""
    return next((place for place, way in _phrases(entry) if re.fullmatch(way, word)), 0)


@cache
def _phrases(entry: str, language: str | None = None) -> list[tuple[int, str]]:
    """The name of a section stands for all its entries."""
    section, _, key = entry.partition(".")
    found: list[tuple[int, str]] = []
    for file in [_FILES[language]] if language else _FILES.values():
        text = file[section][key] if key else "\n".join(file[section].values())
        text = text.translate({ord(a): f"({a}|{b})" for a, b in file.get("spellings", {}).items()})
        found += enumerate(re.split(r",\s+|\n", re.sub(r"(?<!\\)\((?!\?)", "(?:", text)), 1)
    return found
