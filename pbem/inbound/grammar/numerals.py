"""Small numbers as people write them, in digits or in English or German words."""

import re

_IN_WORDS = (
    "one|eins",
    "two|zwei",
    "three|drei",
    "four|vier",
    "five|fünf|fuenf",
    "six|sechs",
    "seven|sieben",
    "eight|acht",
    "nine|neun",
    "ten|zehn",
    "eleven|elf",
    "twelve|zwölf|zwoelf",
    "thirteen|dreizehn",
    "fourteen|vierzehn",
    "fifteen|fünfzehn|fuenfzehn",
    "sixteen|sechzehn",
    "seventeen|siebzehn",
    "eighteen|achtzehn",
    "nineteen|neunzehn",
    "twenty|zwanzig",
)
_VALUES = {word: value for value, ways in enumerate(_IN_WORDS, 1) for word in ways.split("|")}
_ARTICLES = "a", "ein", "eine", "einen"


def read(word: str, *, counts_noun: bool) -> int | None:
    """Only before a noun, as in "a week", is an article a number."""
    if re.fullmatch("[0-9]{1,3}", word):
        return int(word)
    return 1 if counts_noun and word in _ARTICLES else _VALUES.get(word)
