"""The site as an app on a phone: its manifest, its service worker, and the page for no network."""

import json

from flask import Blueprint, Response, current_app, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem import i18n
from pbem.i18n import _
from pbem.render.pictures import palette
from pbem.settings import NAME

blueprint = Blueprint("installing", __name__)

_ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable"))


@blueprint.get("/app/manifest.json")
def manifest() -> ResponseReturnValue:
    icons = [
        {
            "src": url_for("static", filename=f"app/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in _ICONS
    ]
    described = {
        **dict.fromkeys(("id", "start_url", "scope"), url_for("home.front")),
        "name": NAME,
        "description": _("A game of dice and tactics, a move whenever it suits you."),
        "lang": i18n.current_language(),
        "display": "standalone",
        "theme_color": palette.NIGHT,
        "background_color": palette.NIGHT,
        "icons": icons,
    }
    return Response(json.dumps(described), mimetype="application/manifest+json")


@blueprint.get("/service-worker.js")
def service_worker() -> ResponseReturnValue:
    """At the top, since a worker serves only what lies below its own address."""
    return current_app.send_static_file("app/service-worker.js")


@blueprint.get("/app/offline")
def offline() -> ResponseReturnValue:
    """The one page that a browser keeps, so it says nothing of whoever is signed in."""
    return render_template("offline.html")
