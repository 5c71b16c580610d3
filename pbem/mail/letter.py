"""Turns a mail's template into its subject, text and HTML.

One template is rendered twice, with the building blocks of parts/blocks.txt and of
parts/blocks.html, so the text part cannot fall behind the HTML. It is told how much `room` it has,
and a turn's text says less of its story and suggestions until it fits.
"""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

import css_inline
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from pbem import templating
from pbem.mail.status import MASTHEAD
from pbem.render.pictures import palette

COLUMNS = 78
MOST_LINES = 60
"""Of the text part of a mail with a board. Only much table talk makes it longer."""
AMPLE = 15
"""The room for everything; at 0 there is only what it takes to play."""

_INLINER = css_inline.CSSInliner(load_remote_stylesheets=False)


@dataclass(frozen=True, slots=True)
class Letter:
    subject: str
    text: str
    html: str
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """PNGs by the name under which the HTML shows them: `src="cid:<name>"`."""
    attachments: Mapping[str, bytes] = field(default_factory=dict)
    """PNGs by file name."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """Attached as well."""


def write(
    name: str,
    context: Mapping[str, object],
    pictures: Mapping[str, bytes],
    attachments: Mapping[str, bytes],
    texts: Mapping[str, str],
) -> Letter:
    context = {**context, "pictures": pictures, "attachments": attachments}
    template = _environment(html=False).get_template(f"{name}.jinja")
    subject = "".join(template.blocks["subject"](template.new_context(dict(context))))
    subject = " ".join(subject.split())
    text = _fitted(template, context) if "diagram" in context else _text(template, context, AMPLE)
    rich = _environment(html=True).get_template(f"{name}.jinja")
    html = _INLINER.inline(rich.render(context, title=subject, room=AMPLE))
    html = re.sub(r" (?=\([1-9]\))", "&nbsp;", html)  # A planet stays with its number.
    html = re.sub(r"[ \t]*\n[ \t\n]*", "\n", html)
    return Letter(subject, text, html, pictures, attachments, texts)


def _fitted(template: Template, context: Mapping[str, object]) -> str:
    """A step of room is about a line, and a turn seldom has more than half of them."""
    room = AMPLE // 2
    text = _text(template, context, room)
    if text.count("\n") + AMPLE - room < MOST_LINES:
        roomy = _text(template, context, AMPLE)
        return roomy if roomy.count("\n") <= MOST_LINES else text
    while room and (excess := text.count("\n") - MOST_LINES) > 0:
        room = max(room - (excess + 1) // 2, 0)
        text = _text(template, context, room)
    return text


def _text(template: Template, context: Mapping[str, object], room: int) -> str:
    return _tidied(template.render(context, room=room))


def _tidied(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"[ \t]+\n", "\n", text)).strip() + "\n"


@lru_cache(maxsize=256)  # A text is written several times to find its room.
def _wrapped(text: str, indent: int = 0) -> str:
    return textwrap.fill(
        text,
        COLUMNS,
        subsequent_indent=" " * indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _is_link(url: object) -> bool:
    """A path alone is what remains of the address of a page that is out of reach."""
    return isinstance(url, str) and url.startswith(("http://", "https://", "mailto:"))


def _without_gaps(text: str) -> str:
    return re.sub(r"\n+", "\n", _tidied(text)).rstrip()


@cache
def _environment(*, html: bool) -> Environment:
    loader = FileSystemLoader(templating.folder() / "mail")
    environment = templating.prepare(
        Environment(loader=loader, autoescape=html, undefined=StrictUndefined, auto_reload=False)
    )
    suffix = "html" if html else "txt"
    environment.globals.update(MASTHEAD=MASTHEAD, frame=f"parts/frame.{suffix}")
    environment.globals.update(AMPLE=AMPLE, SKY=palette.SKY)
    environment.filters.update(wrapped=_wrapped, without_gaps=_without_gaps)
    environment.tests.update(link=_is_link)
    environment.globals["ui"] = environment.get_template(f"parts/blocks.{suffix}").module
    return environment
