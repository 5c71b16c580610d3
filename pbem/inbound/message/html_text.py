"""Writes an HTML body as the plain text that it shows, with a `>` in place of each quote."""

import re

from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml import etree, html

_MAX_MARKUP = 250_000
_MAX_ATTRIBUTE = 2000
# A picture pasted above the move may be larger than all that is read. And some programs
# put text behind the end of the document, where the parser would drop it.
_LEFT_OUT = re.compile(r";base64,[\w+/=\s]++|</(?:body|html)>", re.IGNORECASE)
# Each cell and item is a line of its own, without the bullets and columns of a layout.
_LINES = {"p", "table", "tr", "td", "th", "ul", "ol", "li", "section", "center"}
_STRUCK_OUT = {"s", "strike", "del"}
_QUOTE = re.compile(r"(?<![a-z])(?:quote|quoted|cite)(?![a-z])|zmail_extra|olk_src_body_section")
# Outlook puts these before the quote, not around it.
_QUOTE_FOLLOWS = re.compile(r"divrplyfwdmsg|mail-editor-reference-message")
_RULE, _END = "________", "-- "
_CONFIG = ParserConfig(css=CSS_PROFILES["strict"])


def to_text(markup: str) -> str:
    source = f"<html>{_LEFT_OUT.sub('', markup)[:_MAX_MARKUP]}".encode()
    tree = etree.fromstring(source, html.HTMLParser(encoding="utf-8"))
    for element in list(tree.iter(etree.Element)):
        marks = " ".join(element.get(name, "") for name in ("class", "id", "name", "type")).lower()
        style = element.get("style", "")[:_MAX_ATTRIBUTE].lower()
        if _QUOTE_FOLLOWS.search(marks):
            _replace(element, "div", _END)
        elif element.tag == "hr":
            _replace(element, "div", _RULE)
        elif element.tag == "blockquote" or _QUOTE.search(marks):
            _replace(element, "div", ">")
        elif element.tag in _STRUCK_OUT or re.search("display: ?none|line-through", style):
            _replace(element, "span", "")
        else:
            element.tag = "div" if element.tag in _LINES else element.tag
            # Margins would be drawn as blanks, as many as the sender likes.
            element.attrib.clear()
            element.set("style", "white-space: pre" if "pre-wrap" in style else "")
    return str(Inscriptis(tree, _CONFIG).get_text())


def _replace(element: html.HtmlElement, tag: str, text: str) -> None:
    tail = element.tail
    element.clear()
    element.tag, element.text, element.tail = tag, text, tail
