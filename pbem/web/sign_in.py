"""Signing in by a mailed link. Opening the link does nothing; its button does."""

import re

from flask import Blueprint, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue

from pbem.services.accounts import confirmations
from pbem.services.base.errors import RefusedError
from pbem.services.lobby import sign_in
from pbem.store.columns import TOKEN_PATTERN
from pbem.store.players import Intent
from pbem.web import context, errors, forms
from pbem.web.forms import REQUIRED, TEXT, TEXT_OR_NONE

blueprint = Blueprint("sign_in", __name__)


@blueprint.get("/sign-in")
def form() -> ResponseReturnValue:
    return render_template("sign_in.html", then=_then())


@blueprint.post("/sign-in")
def send() -> ResponseReturnValue:
    address = forms.field("address", REQUIRED)
    with context.site().writing() as tx:
        address = sign_in.request(tx, address, client=context.client(), then=_then())
    session["signing_in"] = address  # In the query it would get into logs.
    if not forms.from_page():
        return render_template("sign_in_sent.html", address=address)
    return redirect(url_for(".sent"), 303)


@blueprint.get("/sign-in/sent")
def sent() -> ResponseReturnValue:
    if address := session.get("signing_in"):
        return render_template("sign_in_sent.html", address=address)
    return redirect(url_for("home.front"), 303)


@blueprint.get("/sign-in/<token:token>")
def confirm(token: str) -> ResponseReturnValue:
    then = "/"
    with context.site().reading() as tx:
        try:
            link = confirmations.find(tx, token, Intent.SIGN_IN)
            if link.used and link.player_id == context.viewer_id():
                return redirect(link.details["then"], 303)
            then = link.details["then"]
            confirmations.pending(tx, token, Intent.SIGN_IN)
        except RefusedError as spent:
            # A path with a token is for nobody who has merely come by an old mail.
            then = "/" if re.search(TOKEN_PATTERN, then) else then
            return render_template("sign_in.html", then=then, error=spent), errors.status(spent)
        context.speak_to(link.player)
        awaited = sign_in.is_awaited_address(tx, link.player)
        return render_template("sign_in_confirm.html", player=link.player, awaited=awaited)


@blueprint.post("/sign-in/<token:token>")
def complete(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        player, then = sign_in.complete(tx, token, **forms.read(name=TEXT_OR_NONE, time_zone=TEXT))
    context.sign_in(player)
    return redirect(then, 303)


@blueprint.post("/sign-out")
def leave() -> ResponseReturnValue:
    # The forms' token stays, or a second tap would be out of date.
    for key in set(session) - {"csrf_token"}:
        del session[key]
    return redirect(url_for("home.front"), 303)


def _then() -> str:
    """Where to go on to, which must not be another site."""
    path = forms.field("then", TEXT)
    return path if len(path) <= 200 and re.fullmatch(r"(/[\w-]+){1,6}", path, re.ASCII) else "/"
