"""Reporting a message of table talk, signed in or by the newest mailed link."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import asks, lookup, reporting, seats
from pbem.services.play import turns
from pbem.store.games import Seat
from pbem.web import context, forms, games

blueprint = Blueprint("report", __name__, url_prefix="/games/<id:game_id>/report")
by_link = Blueprint("report_by_link", __name__, url_prefix="/orders/<token:token>/report")

_MOST_OFFERED = 200


@blueprint.get("")
def page(game_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        player = context.actor(tx)
        seat = seats.own(lookup.visible(tx, game_id, player.id), player)
        return _page(tx, seat, url_for("games.page", game_id=game_id))


@blueprint.post("")
def send(game_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        flash(_report(tx, seats.locked(tx, game_id, context.actor(tx))))
    return games.back(game_id)


@by_link.get("")
def linked_page(token: str) -> ResponseReturnValue:
    with context.site().reading() as tx:
        context.speak_to(asks.by_token(tx, token).seat.player)
        return _page(tx, asks.seat_for_orders(tx, token), url_for("move.page", token=token))


@by_link.post("")
def linked_send(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        context.speak_to(turns.locked(tx, token).seat.player)
        _report(tx, asks.seat_for_orders(tx, token))
    return redirect(url_for(".linked_page", token=token, sent=1), 303)


def _page(tx: Transaction, seat: Seat, back: str) -> str:
    messages = reporting.reportable(tx, seat, most=_MOST_OFFERED)
    return render_template("report.html", messages=messages, back=back)


def _report(tx: Transaction, seat: Seat) -> str:
    if not forms.field("message", forms.TICK):
        raise RefusedError(_("Please choose the message."))
    return reporting.report(tx, seat, forms.field("message", forms.number()))
