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


def phrases(entry: str, language: str | None = None) -> list[list[str]]:
    """For each language, the phrases of an entry such as `notation.pass`, in their order."""
    section, key = entry.split(".")
    found = []
    for file in [_FILES[language]] if language else _FILES.values():
        spellings = {ord(a): f"({a}|{b})" for a, b in file.get("spellings", {}).items()}
        written = re.split(r",\s+|\n", file[section][key].translate(spellings).strip())
        found.append([re.sub(r"(?<!\\)\((?!\?)", "(?:", phrase) for phrase in written])
    return found


@cache
def pattern(*entries: str, language: str | None = None) -> str:
    """Matches any phrase of these entries as whole words, and captures nothing."""
    ways = [way for entry in entries for some in phrases(entry, language) for way in some]
    return rf"(?<![^\W\d])(?:{'|'.join(sorted(ways, key=len, reverse=True))})(?![^\W\d]|'\w)"
