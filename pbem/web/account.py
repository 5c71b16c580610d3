"""A player's settings."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import LANGUAGES, _
from pbem.services.accounts import confirmations, players
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.lobby import mailed_links, sign_in
from pbem.services.notify import notifications, subscriptions, webhooks
from pbem.services.play import breaks
from pbem.settings import time_zones
from pbem.store.players import Intent, Notify, Player, Style
from pbem.web import context, errors, forms

blueprint = Blueprint("account", __name__)

Change = Callable[[Transaction, Player], str | None]


@blueprint.get("/settings")
def settings(error: RefusedError | None = None) -> ResponseReturnValue:
    with context.site().reading() as tx:
        player = context.actor(tx)
        page = render_template(
            "settings.html",
            languages=LANGUAGES,
            time_zones=time_zones(),
            vacation_left=breaks.vacation_left(tx, player),
            webhook_outcome=webhooks.latest_outcome(tx, player),
            error=error,
        )
    return page, errors.status(error)


def _setting(change: Change) -> Change:
    """Makes a form's view of `change`, which may return what to say instead of "Saved"."""

    def view() -> ResponseReturnValue:
        try:
            with context.site().writing() as tx:
                player = context.actor(tx)
                message = change(tx, player)
        except RefusedError as error:
            return settings(error)
        context.speak(player.language)
        return _done(message or _("Saved."))

    blueprint.add_url_rule(f"/settings/{change.__name__}", change.__name__, view, methods=["POST"])
    return change


@_setting
def profile(_tx: Transaction, player: Player) -> None:
    form = request.form
    players.set_profile(
        player, name=form["name"], language=form["language"], time_zone=form["time_zone"]
    )


@_setting
def mail(tx: Transaction, player: Player) -> None:
    wanted = {name: name in request.form for name in ("mail", "receipts", "invitations")}
    subscriptions.set_preferences(tx, player, **wanted)


@_setting
def notify(tx: Transaction, player: Player) -> None:
    how, hour = forms.member(Notify, "notify"), forms.number("digest_hour", player.digest_hour)
    quiet = forms.number("quiet_from", 0), forms.number("quiet_until", 0)
    notifications.choose(tx, player, how, hour, quiet)


@_setting
def vacation(tx: Transaction, player: Player) -> None:
    breaks.vacation(tx, player, forms.number("days"))


@_setting
def webhook(tx: Transaction, player: Player) -> None:
    webhooks.configure(player, request.form["url"], forms.member(Style, "style"))
    if "test" in request.form:
        webhooks.test(tx, player)


@_setting
def address(tx: Transaction, player: Player) -> str:
    new = sign_in.request_address(tx, player, request.form["address"])
    return _("A link is on its way to %(address)s. Open it to confirm.", address=new)


@blueprint.post("/settings/revoke")
def revoke() -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = context.actor(tx)
        mailed_links.revoke(tx, player)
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
