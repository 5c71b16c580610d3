"""Stopping mail without signing in. A mail program's one-click POST comes here too (RFC 8058)."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from pbem.services.notify import subscriptions
from pbem.store.players import Player
from pbem.web import context, forms
from pbem.web.forms import TICK

blueprint = Blueprint("unsubscribe", __name__, url_prefix="/unsubscribe/<token:token>")


@blueprint.get("", defaults={"only_invitations": False})
@blueprint.get("/invitations", defaults={"only_invitations": True})
def page(token: str, only_invitations: bool) -> ResponseReturnValue:
    with context.site().reading() as tx:
        return _show(subscriptions.by_token(tx, token), only_invitations)


@blueprint.post("", defaults={"only_invitations": False})
@blueprint.post("/invitations", defaults={"only_invitations": True})
def change(token: str, only_invitations: bool) -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = subscriptions.by_token(tx, token)
        if forms.field("resume", TICK):
            if only_invitations:
                subscriptions.allow_invitations(player)
            subscriptions.resume(tx, player)
        elif only_invitations:
            subscriptions.refuse_invitations(player)
        else:
            subscriptions.stop(player)
    # The answer to a mail program must be no redirect.
    return redirect(request.path, 303) if forms.from_page() else _show(player, only_invitations)


def _show(player: Player, only_invitations: bool) -> str:
    context.speak_to(player)
    stopped = not player.invitations if only_invitations else player.mail_stop is not None
    return render_template("unsubscribe.html", only_invitations=only_invitations, stopped=stopped)
