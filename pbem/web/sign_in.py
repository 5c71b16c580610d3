"""Signing in by a mailed link. Opening the link does nothing; its button does."""

import re

from flask import Blueprint, make_response, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue

from pbem.services.accounts import confirmations
from pbem.services.base.errors import RefusedError
from pbem.services.lobby import sign_in
from pbem.store.players import Intent
from pbem.web import context, errors, forms
from pbem.web.forms import REQUIRED, TEXT, TEXT_OR_NONE

blueprint = Blueprint("sign_in", __name__)


@blueprint.get("/sign-in")
def form(error: RefusedError | None = None) -> ResponseReturnValue:
    return render_template("sign_in.html", then=_then(), error=error)


@blueprint.post("/sign-in")
@errors.shown_on(form)
def send() -> ResponseReturnValue:
    address = forms.field("address", REQUIRED)
    with context.site().writing() as tx:
        address = sign_in.request(tx, address, client=context.client(), then=_then())
    return render_template("sign_in_sent.html", address=address)


@blueprint.get("/sign-in/<token:token>")
def confirm(token: str, error: RefusedError | None = None) -> ResponseReturnValue:
    with context.site().reading() as tx:
        try:
            player = confirmations.pending(tx, token, Intent.SIGN_IN).player
        except RefusedError as spent:
            return make_response(form(spent), errors.status(spent))
        context.speak_to(player)
        return render_template("sign_in_confirm.html", player=player, error=error)


@blueprint.post("/sign-in/<token:token>")
@errors.shown_on(confirm)
def complete(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        player, then = sign_in.complete(tx, token, **forms.read(name=TEXT_OR_NONE, time_zone=TEXT))
    context.remember(player)
    return redirect(then, 303)


@blueprint.post("/sign-out")
def leave() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for("home.front"), 303)


def _then() -> str:
    """Where to go on to, which must not be another site."""
    path = forms.field("then", TEXT)
    return path if len(path) <= 200 and re.fullmatch(r"(/[\w-]+){1,6}", path, re.ASCII) else "/"
