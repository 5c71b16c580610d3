"""What a view knows of its request: the site, who is signed in, and their language."""

from contextlib import ExitStack, suppress
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, abort, current_app, g, redirect, request, session, url_for

from pbem import i18n
from pbem.i18n import _
from pbem.services.accounts import operators, players
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Site, Transaction
from pbem.store.games import Seat
from pbem.store.players import Player
from pbem.web import form_pages, forms


def install(app: Flask, site: Site) -> None:
    app.extensions["pbem"] = site
    app.before_request(_begin)
    app.teardown_request(_end)
    app.add_template_global(sign_in_url)
    app.add_template_global(is_operator)
    app.context_processor(lambda: {"viewer": viewer()})


def site() -> Site:
    found: Site = g.get("site") or current_app.extensions["pbem"]
    return found


def client() -> str:
    """What limits count by. A household has a whole /64 of IPv6 addresses."""
    with suppress(ValueError):
        address = IPv6Address(request.remote_addr)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return request.remote_addr or ""


def viewer() -> Player | None:
    """For reading only; `actor` gives the same player within a transaction."""
    player: Player | None = g.get("viewer")
    return player


def is_operator() -> bool:
    return bool(g.get("is_operator"))


def viewer_id() -> int | None:
    player = viewer()
    return player.id if player else None


def is_viewers(seat: Seat) -> bool:
    return seat.player_id is not None and seat.player_id == viewer_id()


def require_viewer() -> Player:
    player = viewer()
    if player is None:
        if forms.from_page():
            raise RefusedError(_("You are no longer signed in. Please sign in and try again."))
        abort(redirect(sign_in_url(), 303))
    return player


def sign_in_url(**query: Any) -> str:
    """It leads back to the page that is on the screen, unless that would put a token in a query."""
    here = request.path if request.method == "GET" else urlsplit(form_pages.address()).path
    plain = here == "/" or request.blueprint == "sign_in" or "token" in (request.view_args or {})
    return url_for("sign_in.form", then=None if plain else here, **query)


def actor(tx: Transaction) -> Player:
    return players.get(tx, require_viewer().id)


def remember(player: Player) -> None:
    session.clear()
    session["player"] = player.session_token
    session.permanent = True


def sign_in(player: Player) -> None:
    """For a browser that has just proved the address."""
    remember(player)
    session["signed_in_at"] = int(site().clock().timestamp())


def signed_in_within(span: timedelta) -> bool:
    return bool(site().clock().timestamp() - session.get("signed_in_at", 0) < span.total_seconds())


def speak(language: str) -> None:
    g.setdefault("exits", ExitStack()).enter_context(i18n.speaking(language))


def speak_to(player: Player | None) -> None:
    """For a page opened by a mailed link. A stranger has not chosen, so their browser decides."""
    g.link_is_anothers = player and viewer_id() not in (None, player.id)
    if player and player.confirmed and viewer() is None:
        speak(player.language)


def _begin() -> None:
    if request.endpoint == "static":
        return
    # Werkzeug's own matching would rank a later "en" above "de-AT".
    wanted = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    speak(next((each for each in wanted if each in i18n.LANGUAGES), i18n.SOURCE_LANGUAGE))
    if token := session.get("player"):
        with site().reading() as tx:
            g.viewer = players.by_session(tx, token)
            g.is_operator = g.viewer is not None and operators.include(tx, g.viewer.address)
    if player := viewer():
        speak(player.language)


def _end(_error: BaseException | None) -> None:
    g.pop("exits", ExitStack()).close()
