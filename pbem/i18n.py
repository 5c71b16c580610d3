"""The reader's language. Whoever writes for a person does so inside `with speaking(...)`."""

import gettext
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from io import BytesIO

from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "de": "Deutsch"}
SOURCE_LANGUAGE = "en"

_language = ContextVar("language", default=SOURCE_LANGUAGE)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    previous = _language.set(language)
    try:
        yield
    finally:
        _language.reset(previous)


def current_language() -> str:
    return _language.get()


def translations() -> gettext.NullTranslations:
    return _catalogue(current_language())


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    # Compiled on first use, so that there is no build step and no stale binary.
    compiled = BytesIO()
    with (files("pbem") / "locale" / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(message: str, **values: object) -> str:
    """`message` in the reader's language, with its `%(name)s` places filled in."""
    text = translations().gettext(message)
    return text % values if values else text


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    """Like `_`, in the form that fits `num`, which is also a value."""
    text = translations().ngettext(singular, plural, num)
    return text % {"num": num, **values} if values or "%(num)" in text else text


def N_(message: str) -> str:
    """Marks a text for the catalogue that is translated later, where it is shown."""
    return message


def isolated(text: str) -> str:
    """Somebody's own words, fenced in if they run right to left, so they reorder no line (UAX #9).

    Other text stays bare, since some mail programs draw the fences as boxes.
    """
    text = text.strip("\u2068\u2069")
    backwards = any(unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in text)
    return f"\u2068{text}\u2069" if backwards else text


def all_of(items: Iterable[object]) -> str:
    return format_list([str(item) for item in items], locale=_list_locale())


def one_of(items: Iterable[object]) -> str:
    return format_list([str(item) for item in items], style="or", locale=_list_locale())


def _list_locale() -> str:
    return {"en": "en_GB"}.get(current_language(), current_language())
