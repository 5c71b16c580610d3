"""Typing the code of a mail into the page that asked for it, in place of opening its link."""

from flask import Blueprint, flash, redirect, session, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.accounts import codes, players
from pbem.services.base.errors import RefusedError
from pbem.services.lobby import sign_in
from pbem.store.players import Intent
from pbem.web import context, forms
from pbem.web.forms import REQUIRED

blueprint = Blueprint("codes", __name__)


@blueprint.post("/sign-in/sent")
def enter() -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = players.by_address(tx, session.get("signing_in", ""))
        link = codes.attempt(tx, player, Intent.SIGN_IN, forms.field("code", REQUIRED))
        if link and (link.player.name_guessed or not link.player.confirmed):
            return redirect(url_for("sign_in.confirm", token=link.token), 303)
        if link:
            player, then = sign_in.complete(tx, link.token, None, "")
    if not (link and player):
        raise _wrong()
    context.sign_in(player)
    return redirect(then, 303)


@blueprint.post("/settings/address-code")
def move() -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = context.actor(tx)
        if link := codes.attempt(tx, player, Intent.ADDRESS, forms.field("code", REQUIRED)):
            sign_in.complete_address(tx, link.token, player)
    if not link:
        raise _wrong()
    context.remember(player)
    flash(_("Your mail now goes to %(address)s.", address=player.address))
    return redirect(url_for("account.settings"), 303)


def _wrong() -> RefusedError:
    with context.site().reading():  # Commits the try, which the refusal would take back.
        return RefusedError(
            _("This code is wrong or no longer works. After five tries, ask for a new mail.")
        )
