"""Signing in by a mailed link. Opening the link does nothing; its button does."""

import re

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from pbem.services.accounts import confirmations
from pbem.services.base.errors import RefusedError
from pbem.services.lobby import sign_in
from pbem.store.players import Intent
from pbem.web import context, errors

blueprint = Blueprint("sign_in", __name__)


@blueprint.get("/sign-in")
def form() -> ResponseReturnValue:
    return render_template("sign_in.html", then=_own_path(request.args.get("then", "")))


@blueprint.post("/sign-in")
def send() -> ResponseReturnValue:
    then = _own_path(request.form.get("then", ""))
    try:
        with context.site().writing() as tx:
            address = sign_in.request(
                tx, request.form["address"], client=context.client(), then=then
            )
    except RefusedError as error:
        return render_template("sign_in.html", then=then, error=error), errors.status(error)
    return render_template("sign_in_sent.html", address=address)


@blueprint.get("/sign-in/<token:token>")
def confirm(token: str, refusal: RefusedError | None = None) -> ResponseReturnValue:
    with context.site().reading() as tx:
        try:
            player = confirmations.pending(tx, token, Intent.SIGN_IN).player
        except RefusedError as error:
            return render_template("sign_in.html", then="/", error=error), errors.status(error)
        context.speak_to(player)
        page = render_template("sign_in_confirm.html", player=player, error=refusal)
    return page, errors.status(refusal) if refusal else 200


@blueprint.post("/sign-in/<token:token>")
def complete(token: str) -> ResponseReturnValue:
    try:
        with context.site().writing() as tx:
            player, then = sign_in.complete(
                tx, token, request.form.get("name"), request.form.get("time_zone", "")
            )
    except RefusedError as error:
        return confirm(token, error)
    context.remember(player)
    return redirect(then, 303)


@blueprint.post("/sign-out")
def leave() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for("home.front"), 303)


def _own_path(path: str) -> str:
    """A sign-in must not lead on to another site."""
    return path if len(path) <= 200 and re.fullmatch(r"(/[\w-]+){1,6}", path, re.ASCII) else "/"
