"""The link that confirms a new address. It takes the account's own sign-in too."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.mail.addresses import Addresses
from pbem.services.accounts import confirmations
from pbem.services.lobby import sign_in
from pbem.store.players import Intent
from pbem.web import context

blueprint = Blueprint("new_address", __name__, url_prefix="/address/<token:token>")


@blueprint.get("")
def page(token: str) -> ResponseReturnValue:
    with context.site().reading() as tx:
        asked = confirmations.find(tx, token, Intent.ADDRESS)
        address, own = asked.details["address"], asked.player_id == context.viewer_id()
        if own and asked.player.address == address:
            return _moved(address)
        if asked.used or asked.expires_at <= tx.now:
            return render_template("address.html", spent=True), 422
        link = Addresses(tx.site.settings).page(url_for(".page", token=token))
    return render_template("address.html", token=token, address=address, own=own, link=link)


@blueprint.post("")
def move(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = context.actor(tx)
        sign_in.complete_address(tx, token, player)
    context.remember(player)
    return _moved(player.address)


@blueprint.post("/sign-in")
def mail_old(token: str) -> ResponseReturnValue:
    here = url_for(".page", token=token)
    with context.site().writing() as tx:
        sign_in.request_for_address(tx, token, client=context.client(), then=here)
    return redirect(url_for(".page", token=token, sent=1), 303)


def _moved(address: str) -> ResponseReturnValue:
    flash(_("Your mail now goes to %(address)s.", address=address))
    return redirect(url_for("account.settings"), 303)
