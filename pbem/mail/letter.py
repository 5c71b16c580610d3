"""Turns a mail's template into its subject, text and HTML.

One template is rendered twice, with the building blocks of parts/blocks.txt and of
parts/blocks.html, so the text part can never say less than the HTML.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import css_inline
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pbem import templating
from pbem.mail.status import MASTHEAD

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


def write(name: str, context: Mapping[str, object], picture: bytes | None = None) -> Letter:
    template = _environment(html=False).get_template(f"{name}.jinja")
    subject = "".join(template.blocks["subject"](template.new_context(dict(context))))
    subject = " ".join(subject.split())
    text = re.sub(r"[ \t]+\n", "\n", template.render(context))
    html = _environment(html=True).get_template(f"{name}.jinja").render(context, title=subject)
    return Letter(
        subject,
        re.sub(r"\n{3,}", "\n\n", text).strip() + "\n",
        re.sub(r"\s*\n\s*", "\n", _INLINER.inline(html)),
        {"board": picture} if picture else {},
    )


@cache
def _environment(*, html: bool) -> Environment:
    loader = FileSystemLoader(templating.folder() / "mail")
    environment = templating.prepare(
        Environment(loader=loader, autoescape=html, undefined=StrictUndefined, auto_reload=False)
    )
    suffix = "html" if html else "txt"
    environment.globals.update(MASTHEAD=MASTHEAD, frame=f"parts/frame.{suffix}")
    environment.globals["ui"] = environment.get_template(f"parts/blocks.{suffix}").module
    return environment
