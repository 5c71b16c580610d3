"""Measuring, shortening and setting text in the fonts that come with the package."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

# A FreeType face must not be used by two threads at once.
_freetype = Lock()
_UNASSIGNED = "\U0010ffff"


@dataclass(frozen=True, slots=True)
class Glyph:
    """`left` and `top` lead from the pen, on the baseline, to the corner of `coverage`."""

    coverage: Image.Image
    left: int
    top: int
    advance: int


@cache
def _font(size: int, serif: bool) -> ImageFont.FreeTypeFont:
    name = "NotoSerif-Bold.ttf" if serif else "NotoSans-Bold.ttf"
    source = BytesIO((files("pbem.render") / "fonts" / name).read_bytes())
    return ImageFont.truetype(source, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def glyph(letter: str, size: int, serif: bool = False) -> Glyph:
    with _freetype:
        font = _font(size, serif)
        left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
        coverage = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(coverage).text((-left, -top), letter, 255, font, anchor="ls")
        return Glyph(coverage, left, top, round(font.getlength(letter)))


@lru_cache(maxsize=2048)
def _known(letter: str) -> bool:
    return glyph(letter, 16) != glyph(_UNASSIGNED, 16)


@lru_cache(maxsize=1024)
def width(text: str, size: int, serif: bool = False) -> int:
    """A letter that we lack counts as a square, which is what a browser may need for it."""
    return sum(glyph(letter, size, serif).advance if _known(letter) else size for letter in text)


def shortened(text: str, size: int, room: float) -> str:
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
    """As much of `name` as our font can show, or nothing if that would lose most of it.

    A missing letter gives way to its plain form where it has one: ﬁ to fi, Ａ to A.
    """
    plain = "".join(c if _known(c) else unicodedata.normalize("NFKD", c) for c in name)
    kept = " ".join("".join(filter(_known, plain)).split())
    return kept if 2 * sum(map(str.isalnum, kept)) >= max(1, sum(map(str.isalnum, name))) else ""
