"""The first-run page: what `pbem setup` asks, for a site that has no mailbox yet."""

import threading
from dataclasses import dataclass, field

from flask import (
    Blueprint,
    abort,
    current_app,
    flash,
    g,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Site
from pbem.setup import autostart, choices, discovery, logins, opening, round_trip, trials
from pbem.setup.logins import Login, PasswordError
from pbem.setup.mailboxes import Mailbox
from pbem.setup.opening import Opening
from pbem.store.columns import new_token
from pbem.web import context, forms
from pbem.web.forms import REQUIRED, TEXT, TICK

blueprint = Blueprint("first_run", __name__, url_prefix="/setup")


@dataclass(slots=True)
class _Progress:
    """It holds the password, so it stays in this process, and the cookie has only its key."""

    mailbox: Mailbox
    login: Login | None = None
    warning: str | None = None
    opened: Opening | None = None
    finishing: threading.Lock = field(default_factory=threading.Lock)


@blueprint.before_request
def _only_without_a_mailbox() -> None:
    # A second tap on the last button must still sign the host in.
    is_last = request.endpoint == "first_run.finish" and session.get("setup") in _begun()
    if not (trials.has_no_mailbox(_site()) or (is_last and _progress().opened)):
        abort(404)


@blueprint.get("")
def address() -> ResponseReturnValue:
    return render_template("first_run/address.html", obstacle=choices.overridden())


@blueprint.post("")
def find() -> ResponseReturnValue:
    if obstacle := choices.overridden():
        raise RefusedError(obstacle)
    mailbox = discovery.find(forms.field("address", REQUIRED), _site().settings)
    _begun().pop(session.get("setup", ""), None)
    session["setup"] = new_token()
    _begun()[session["setup"]] = _Progress(mailbox)
    return redirect(url_for(".password"), 303)


@blueprint.get("/password")
def password() -> ResponseReturnValue:
    return render_template("first_run/password.html", mailbox=_progress().mailbox)


@blueprint.post("/password")
def check() -> ResponseReturnValue:
    progress = _progress()
    if forms.field("address", TEXT) != progress.mailbox.address:  # Another tab has changed it.
        return redirect(url_for(".password"), 303)
    mailbox = progress.mailbox.corrected(**forms.read(imap=TEXT, smtp=TEXT, user=TEXT))
    if mailbox.warning and not forms.field("trusted", TICK):
        raise RefusedError(mailbox.warning)
    try:
        login = logins.attempt(mailbox, forms.field("password", REQUIRED))
    except PasswordError:
        g.password_is_wrong = True  # Nobody can mend a row of dots, so the field comes back empty.
        raise
    progress.warning = round_trip.send(_site(), login, round_trip.SECONDS)
    progress.login = login
    return redirect(url_for(".game"), 303)


@blueprint.post("/game/test")
def test_again() -> ResponseReturnValue:
    _progress().warning = round_trip.send(_site(), _login(), round_trip.SECONDS)
    return redirect(url_for(".game"), 303)


@blueprint.get("/game")
def game() -> ResponseReturnValue:
    return render_template(
        "first_run/game.html",
        name=opening.suggested_name(_login().mailbox.address),
        warning=_progress().warning,
        trials=trials.find(_site()),
    )


@blueprint.post("/game")
def finish() -> ResponseReturnValue:
    progress, login = _progress(), _login()
    with progress.finishing:
        if progress.opened is None:
            progress.opened = opening.open_site(_site(), login, _wishes(login))
            if forms.field("autostart", TICK):
                progress.opened.said.append(_start_at_login())
    # This process shows one more page before it starts anew.
    current_app.config.update(LOCAL_MAILBOX=False, MAILS_LINK_HERE=False)
    context.remember(progress.opened.host)
    for sentence in (_("Your mailbox is set up."), *progress.opened.said):
        flash(sentence)
    return redirect(progress.opened.path, 303)


def _wishes(login: Login) -> opening.Wishes:
    guests = opening.guests(forms.field("guests", TEXT), login.mailbox.address)
    if level := forms.field("computer", TEXT):
        guests.append(user_input.level(level))
    real = forms.field("earlier", TEXT) == "real"
    given = forms.read(name=TEXT, time_zone=TEXT)
    return opening.Wishes(guests=guests, players_are_real=real, **given)


def _start_at_login() -> str:
    try:
        options = current_app.config.get("SERVE_OPTIONS", [])
        return autostart.install(_site().settings.data_dir, options)
    except RefusedError as error:  # All else is done, and stays so.
        return str(error)


def _site() -> Site:
    """Not the request's, whose transaction would end only after the settings were saved."""
    site: Site = current_app.extensions["pbem"]
    return site


def _begun() -> dict[str, _Progress]:
    begun: dict[str, _Progress] = current_app.extensions.setdefault("pbem.first_run", {})
    return begun


def _progress() -> _Progress:
    return _begun().get(session.get("setup", "")) or abort(redirect(url_for(".address"), 303))


def _login() -> Login:
    return _progress().login or abort(redirect(url_for(".password"), 303))
