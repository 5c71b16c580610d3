"""Keeps pages that need no sign-in to the person at this machine."""

from urllib.parse import urlsplit

from flask import abort, request

from pbem.servers import is_local

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")
_AREAS = ("mailbox", "first_run")


def require_this_machine() -> None:
    """It must come before the CSRF check, whose refusal shows the form's page."""
    if request.blueprint not in _AREAS:
        return
    # A foreign Host is how another site would read a page, by pointing its name here.
    host = urlsplit(f"//{request.host}").hostname or ""
    proxied = any(header in request.headers for header in _PROXY_HEADERS)
    if proxied or not is_local(host) or not is_local(request.remote_addr or ""):
        abort(404)
    # A page on another port of this machine shares our cookies.
    sent_by = request.headers.get("Sec-Fetch-Site", "none")
    if request.method == "POST" and sent_by not in ("same-origin", "none"):
        abort(404)
