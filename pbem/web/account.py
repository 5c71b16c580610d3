"""A player's settings."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import LANGUAGES, _
from pbem.services import accounts, confirmations, links, sign_in, subscriptions
from pbem.services.errors import RefusedError
from pbem.store.players import Intent
from pbem.web import context, errors

blueprint = Blueprint("account", __name__)


@blueprint.get("/settings")
def settings(error: RefusedError | None = None) -> ResponseReturnValue:
    context.require_viewer()
    page = render_template(
        "settings.html", languages=LANGUAGES, time_zones=accounts.time_zones(), error=error
    )
    return page, errors.status(error) if error else 200


@blueprint.post("/settings/profile")
def profile() -> ResponseReturnValue:
    form = request.form
    try:
        with context.site().writing() as tx:
            player = context.actor(tx)
            accounts.set_profile(
                player, name=form["name"], language=form["language"], time_zone=form["time_zone"]
            )
    except RefusedError as error:
        return settings(error)
    context.speak(player.language)
    return _done(_("Saved."))


@blueprint.post("/settings/mail")
def mail() -> ResponseReturnValue:
    with context.site().writing() as tx:
        wanted = {name: name in request.form for name in ("mail", "receipts", "invitations")}
        subscriptions.set_preferences(tx, context.actor(tx), **wanted)
    return _done(_("Saved."))


@blueprint.post("/settings/address")
def address() -> ResponseReturnValue:
    try:
        with context.site().writing() as tx:
            new = sign_in.request_address(tx, context.actor(tx), request.form["address"])
    except RefusedError as error:
        return settings(error)
    return _done(_("A link is on its way to %(address)s. Open it to confirm.", address=new))


@blueprint.post("/settings/revoke")
def revoke() -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = context.actor(tx)
        links.revoke(tx, player)
    context.remember(player)
    return _done(_("Your old links no longer work. Games that wait for you send a new one."))


@blueprint.get("/address/<token:token>")
def confirm_address(token: str) -> ResponseReturnValue:
    context.require_viewer()
    with context.site().reading() as tx:
        confirmation = confirmations.pending(tx, token, Intent.ADDRESS)
        return render_template("address.html", address=confirmation.details["address"])


@blueprint.post("/address/<token:token>")
def move_address(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = context.actor(tx)
        sign_in.complete_address(tx, token, player)
    context.remember(player)
    return _done(_("Your mail now goes to %(address)s.", address=player.address))


def _done(message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".settings"), 303)
