"""A line of text and a link, as each kind of webhook expects them.

The text holds other people's words, so each service is kept, in its own way, from reading markup
or mentions in it.
"""

import json
import re
from collections.abc import Mapping
from html import escape

from pbem.settings import NAME
from pbem.store.players import Style

_MARKDOWN = re.compile(r"[\\*_~`|#<>\[\]():-]")


def request(
    style: Style, text: str, url: str, facts: Mapping[str, object]
) -> tuple[bytes, dict[str, str]]:
    """The body and its headers. Only programs get the `facts`."""
    if style is Style.NTFY:
        headers = {"Title": NAME, "Click": url, "Markdown": "no"}
        return text.encode(), {"Content-Type": "text/plain; charset=utf-8", **headers}
    inert = text.replace("@", "@\u200b")
    escaped = _MARKDOWN.sub(r"\\\g<0>", inert)
    plain = escape(inert, quote=False)
    payloads: dict[Style, dict[str, object]] = {
        Style.DISCORD: {"content": f"{escaped} <{url}>", "allowed_mentions": {"parse": []}},
        # Slack has no way to escape its markup, only this one to switch it off.
        Style.SLACK: {
            "text": f"{plain} {url}",
            "mrkdwn": False,
            "link_names": False,
        },
        Style.JSON: {**facts, "text": text, "url": url},
    }
    headers = {"Content-Type": "application/json", "User-Agent": "stein-der-weisen"}
    return json.dumps(payloads[style]).encode(), headers
