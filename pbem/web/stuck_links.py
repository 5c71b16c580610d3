"""Mail programs and people take the punctuation after a link for a part of it."""

import re

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict

from pbem.web import form_pages

_STUCK = re.compile(r"(?<=[^\W_])[\W_]+\Z")


def drop_punctuation() -> ResponseReturnValue | None:
    if request.method != "GET" or request.path.startswith("/api/"):
        return None
    query = list(request.args.items(multi=True))
    if request.url_rule is None and not query:
        meant = form_pages.route(_STUCK.sub("", request.path))
        return meant and redirect(url_for(meant[0], **meant[1]), 303)
    # Only these are mailed with a query. Any other query is what somebody typed.
    if query and request.endpoint in ("move.page", "orders.page"):
        *before, (name, value) = query
        request.args = ImmutableMultiDict([*before, (name, _STUCK.sub("", value))])
    return None
