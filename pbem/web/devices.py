"""The devices that take a player's pushes. Subscribing is up to the scripts in `static/app`."""

from flask import Blueprint, Response, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from pbem.services.accounts import players
from pbem.services.games import asks
from pbem.services.notify import devices
from pbem.web import context, forms
from pbem.web.forms import REQUIRED, TEXT, number

blueprint = Blueprint("devices", __name__, url_prefix="/settings/devices")

# Each User-Agent also claims to be some of those that come after its own.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "AppleWebKit": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "Chromebook",
    "Linux": "Linux",
}


@blueprint.before_app_request
def _note_device() -> None:
    g.device = request.method == "POST" and session.get("device")


@blueprint.after_app_request
def _follow_session(response: Response) -> Response:
    """However a session was ended or replaced, its device stays only with the same player."""
    if g.get("device") and "device" not in session:
        with context.site().writing() as tx:
            player = players.by_session(tx, session.get("player", ""))
            if devices.pass_on(tx, g.device, player.id if player else None):
                session["device"] = g.device
    return response


@blueprint.post("/key")
def key() -> ResponseReturnValue:
    context.require_viewer()
    with context.site().writing() as tx:
        return {"key": devices.public_key(tx)}


@blueprint.post("/add")
def add() -> ResponseReturnValue:
    subscription = forms.read(endpoint=REQUIRED, p256dh=REQUIRED, auth=REQUIRED)
    with context.site().writing() as tx:
        device = devices.add(tx, context.actor(tx), _label(), **subscription)
    session["device"] = device.token
    return {}


@blueprint.post("/check-in")
def check_in() -> ResponseReturnValue:
    """The app says which subscription it has, if any, and learns what its badge is to show."""
    endpoint = forms.field("endpoint", TEXT)
    with context.site().writing() as tx:
        player = context.actor(tx)
        device = devices.recognise(tx, player, endpoint) if endpoint else None
        waiting = [ask.seat.game_id for ask in asks.waiting_for(tx, player)]
    # A session may be younger than the subscription, and must end it all the same.
    if device and session.get("device") != device.token:
        session["device"] = device.token
    return {"device": device and device.id, "waiting": waiting}


@blueprint.post("/test")
def test() -> ResponseReturnValue:
    with context.site().writing() as tx:
        devices.test(tx, context.actor(tx), forms.field("device", number()))
    return _back()


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    with context.site().writing() as tx:
        devices.remove(tx, context.actor(tx), forms.field("device", number()))
    return _back()


def _back() -> ResponseReturnValue:
    return redirect(url_for("account.settings", _anchor="devices"), 303)


def _label() -> str:
    agent = request.user_agent.string
    found = (
        next((name for mark, name in names.items() if mark in agent), None)
        for names in (_SYSTEMS, _BROWSERS)
    )
    return " · ".join(filter(None, found)) or "Browser"
