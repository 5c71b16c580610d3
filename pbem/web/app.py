"""Builds the Flask app."""

from datetime import timedelta
from importlib import import_module

from flask import Flask, Response, request
from flask_compress import Compress
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import BaseConverter, IntegerConverter, Map

from pbem import templating
from pbem.mail.addresses import Addresses
from pbem.services.base.site import Site
from pbem.store.columns import ID_PATTERN
from pbem.web import (
    account,
    api,
    board,
    codes,
    context,
    devices,
    errors,
    games,
    giving_way,
    home,
    hosting,
    installing,
    joining,
    learn,
    live,
    local_only,
    mail_status,
    mailbox,
    metrics,
    move,
    new_address,
    notes,
    once,
    operating,
    personal,
    presenting,
    puzzles,
    refilling,
    replay,
    reporting,
    request_log,
    rounds,
    rules,
    seat,
    sign_in,
    stuck_links,
    throttle,
    tournaments,
    unsubscribe,
    waiting_room,
)
from pbem.web.archive import browsing, players
from pbem.web.records import checking, dice, downloads

MAX_BODY = 64 * 1024
AT_ONCE = 8
"""How many requests are worked on at a time, besides one of a watcher."""

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none';"
    " frame-ancestors 'none'; manifest-src 'self'"
)


class _Id(IntegerConverter):
    """No larger than an integer column can hold."""

    regex = ID_PATTERN

    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map)


class _Token(BaseConverter):
    regex = r"[A-Za-z0-9]{1,64}"

    def to_python(self, value: str) -> str:
        return value.lower()


def create_app(site: Site, *, local_mailbox: bool = False, at_once: int = AT_ONCE) -> Flask:
    app = Flask(__name__, template_folder=templating.folder() / "web")
    assert site.settings.secret_key
    app.config.update(
        SECRET_KEY=site.settings.secret_key.get_secret_value(),
        SESSION_COOKIE_NAME="pbem",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=site.settings.base_url.startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=180),
        MAX_CONTENT_LENGTH=MAX_BODY,
        WTF_CSRF_TIME_LIMIT=None,  # A page of a slow game stays open for days.
        WTF_CSRF_SSL_STRICT=False,  # It checks the Referer, which we tell browsers not to send.
        LOCAL_MAILBOX=local_mailbox,
        MAILS_LINK_HERE=not Addresses(site.settings).site_is_out_of_reach,
        INVITE_ONLY=site.settings.invite_only,
    )
    if site.settings.proxies:
        # Only the client's address and scheme: links come from the base URL, never from a header.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=site.settings.proxies, x_proto=1)  # type: ignore[method-assign]
    app.url_map.converters.update(id=_Id, token=_Token)
    templating.prepare(app.jinja_env)
    request_log.install(app)
    context.install(app, site)
    presenting.install(app)
    errors.install(app)
    throttle.install(app, site.settings.broker_url)
    giving_way.install(app, at_once)
    app.after_request(_guard)
    Compress(app)
    app.after_request(refilling.keep_what_was_given)  # The last to be added runs first.
    app.before_request(stuck_links.drop_punctuation)

    app.before_request(local_only.require_this_machine)
    csrf = CSRFProtect(app)
    playing = (games, seat, notes, rounds, hosting, joining, board, live, mail_status, waiting_room)
    looking_back = (browsing, players, replay, downloads, checking, dice)
    general = (home, rules, puzzles, learn, sign_in, codes, account, new_address, personal, metrics)
    for area in (*playing, *looking_back, *general, reporting, operating):
        app.register_blueprint(area.blueprint)
    for blueprint in (checking.uploads, installing.blueprint, devices.blueprint):
        app.register_blueprint(blueprint)
    # These go by a token in the address and never by the session, so there is nothing to forge.
    for blueprint in (move.blueprint, seat.by_link, reporting.by_link, unsubscribe.blueprint):
        app.register_blueprint(csrf.exempt(blueprint))
    csrf.exempt(joining.answer_invitation)
    tournaments.install(app, csrf)
    api.install(app, csrf)
    if local_mailbox:
        app.register_blueprint(mailbox.blueprint)
        # A site that has its mailbox need not hold a DNS library in memory.
        app.register_blueprint(import_module("pbem.web.first_run").blueprint)
    once.install(app)
    return app


def _guard(response: Response) -> Response:
    headers = response.headers
    headers.setdefault("Content-Security-Policy", _POLICY)
    headers["Referrer-Policy"] = "no-referrer"  # Addresses hold tokens.
    headers["X-Content-Type-Options"] = "nosniff"
    headers.setdefault("Cache-Control", "no-store")
    if request.view_args and "token" in request.view_args:
        headers["X-Robots-Tag"] = "noindex"
    return response
