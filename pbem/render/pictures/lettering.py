"""Measuring, shortening and setting text in the fonts that come with the package."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

# A FreeType face must not be used by two threads at once.
_freetype = Lock()
_UNASSIGNED = "\U0010ffff"
_MEASURING_SIZE = 100
# Finer tones along an edge would not be seen, and make a PNG larger.
_TONES = tuple(round(grey / 127.5) * 255 // 2 for grey in range(256))


@dataclass(frozen=True, slots=True)
class Lettering:
    """`left` and `top` lead from the pen, on the baseline, to the corner of `coverage`."""

    coverage: Image.Image
    left: int
    top: int
    advance: int


@lru_cache(maxsize=8)
def _font(size: int, serif: bool) -> ImageFont.FreeTypeFont:
    name = "NotoSerif-Bold.ttf" if serif else "NotoSans-Bold.ttf"
    path = str(files("pbem.render") / "fonts" / name)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def line(text: str, size: int, serif: bool = False) -> Lettering:
    with _freetype:
        font = _font(size, serif)
        left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
        coverage = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(coverage).text((-left, -top), text, 255, font, anchor="ls")
        return Lettering(coverage.point(_TONES), left, top, round(font.getlength(text)))


@lru_cache(maxsize=2048)
def _known(letter: str) -> bool:
    return line(letter, 16) != line(_UNASSIGNED, 16)


@lru_cache(maxsize=2048)
def _advance(letter: str) -> float:
    """A letter that we lack counts as a square, which is what a browser may need for it."""
    if not _known(letter):
        return 1
    with _freetype:
        return _font(_MEASURING_SIZE, False).getlength(letter) / _MEASURING_SIZE


def width(text: str, size: float) -> float:
    return size * sum(map(_advance, text))


def shortened(text: str, size: float, room: float) -> str:
    if width(text, size) <= room:
        return text
    room -= width("…", size)
    kept = ""
    for letter in text:
        room -= width(letter, size)
        if room < 0:
            break
        kept += letter
    return kept.rstrip() + "…"


def tidy(name: str) -> str:
    """On one line, and without the control characters that XML forbids."""
    letters = unicodedata.normalize("NFC", " ".join(name.split()))
    return "".join(c for c in letters if unicodedata.category(c) not in ("Cc", "Cs", "Cn"))


def printable(name: str) -> str:
    """The words of `name` that our font can show whole, with "…" where one is left out.

    A word short of some letters would be another word. Signs such as emoji are simply dropped,
    and a missing letter gives way to its plain form where it has one: ﬁ to fi, Ａ to A.
    """
    words = []
    for word in name.split():
        plain = "".join(c if _known(c) else unicodedata.normalize("NFKC", c) for c in word)
        whole = all(_known(c) or not _spells(c) for c in plain)
        words += "".join(c if _known(c) else " " for c in plain).split() if whole else ["…"]
    return " ".join(words) if set(words) != {"…"} else ""


def _spells(character: str) -> bool:
    """Whether it is a letter, a digit or an accent, and not just the style of an emoji."""
    return unicodedata.category(character)[0] in "LNM" and character not in "\ufe0e\ufe0f"
