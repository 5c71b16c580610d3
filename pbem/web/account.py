"""A player's settings."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import LANGUAGES, _
from pbem.mail.addresses import Addresses
from pbem.services.accounts import codes, players
from pbem.services.base.site import Transaction
from pbem.services.lobby import mailed_links, sign_in
from pbem.services.notify import by_mail, by_push, devices, hours, subscriptions, webhooks
from pbem.services.play import breaks
from pbem.settings import time_zones
from pbem.store.players import Intent, Notify, Player, Style
from pbem.web import context, forms
from pbem.web.form_pages import shown_on
from pbem.web.forms import REQUIRED, TICK, choice, number

blueprint = Blueprint("account", __name__)

Change = Callable[[Transaction, Player], str | None]


@blueprint.get("/settings")
def settings() -> ResponseReturnValue:
    with context.site().reading() as tx:
        player = context.actor(tx)
        return render_template(
            "settings.html",
            languages=LANGUAGES,
            moving=codes.awaited(tx, player, Intent.ADDRESS),
            time_zones=time_zones(),
            vacation_back=breaks.days_back(tx, player),
            vacation_left=breaks.vacation_left(tx, player),
            devices=devices.listed(tx, player),
            mail_after_hours=by_push.MAIL_AFTER_HOURS,
            webhook_outcome=webhooks.latest_outcome(tx, player),
        )


def _setting(change: Change) -> Change:
    """Makes a form's view of `change`, which may return what to say instead of "Saved"."""

    def view() -> ResponseReturnValue:
        with context.site().writing() as tx:
            player = context.actor(tx)
            message = change(tx, player)
        context.speak(player.language)
        return _done(message or _("Saved."))

    blueprint.add_url_rule(f"/settings/{change.__name__}", change.__name__, view, methods=["POST"])
    return change


@_setting
def profile(tx: Transaction, player: Player) -> None:
    given = forms.read(name=REQUIRED, language=REQUIRED, time_zone=REQUIRED)
    with hours.changing(tx, player):
        players.set_profile(player, **given)


@blueprint.post("/settings/name")
@shown_on("home.front")
def name() -> ResponseReturnValue:
    with context.site().writing() as tx:
        players.rename(context.actor(tx), forms.field("name", REQUIRED))
    return redirect(url_for("home.front"), 303)


@_setting
def mail(tx: Transaction, player: Player) -> None:
    wanted = forms.read(mail=TICK, receipts=TICK, invitations=TICK)
    subscriptions.set_preferences(tx, player, **wanted)
    player.numbered_board = forms.field("numbered_board", TICK)
    player.combined_mail = forms.field("combined_mail", TICK)
    player.mail_waits = forms.field("mail_waits", TICK)


@_setting
def playing(_tx: Transaction, player: Player) -> None:
    player.winning_chances = forms.field("winning_chances", TICK)
    if not player.program:
        player.meets_programs = forms.field("meets_programs", TICK)


@_setting
def notify(tx: Transaction, player: Player) -> None:
    how, hour = forms.read(notify=choice(Notify), digest_hour=number(player.digest_hour)).values()
    since, until = forms.read(quiet_from=number(0), quiet_until=number(0)).values()
    by_mail.choose(tx, player, how, hour, (since, until))
    by_push.mail_after(player, forms.field("mail_after_hours", number(player.mail_after_hours)))


@_setting
def vacation(tx: Transaction, player: Player) -> None:
    breaks.vacation(tx, player, forms.field("days", number()))


@_setting
def webhook(tx: Transaction, player: Player) -> None:
    webhooks.configure(player, **forms.read(url=REQUIRED, style=choice(Style)))
    if forms.field("test", TICK):
        webhooks.test(tx, player)


@_setting
def address(tx: Transaction, player: Player) -> str:
    new = sign_in.request_address(tx, player, forms.field("address", REQUIRED))
    if Addresses(tx.site.settings).site_is_out_of_reach:
        return _(
            "A code is on its way to %(address)s. Type it in below, under “Address”.", address=new
        )
    return _("A link is on its way to %(address)s. Open it to confirm.", address=new)


@blueprint.post("/settings/revoke")
def revoke() -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = context.actor(tx)
        mailed_links.revoke(tx, player, but_device=session.get("device"))
    context.remember(player)
    return _done(_("Your old links no longer work. Games that wait for you send a new one."))


def _done(message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".settings"), 303)
