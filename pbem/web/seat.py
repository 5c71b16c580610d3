"""A player's own seat: standing orders and table talk, signed in or by the newest mailed link."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.search.standing_orders import ClearingOrder
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import asks, remarks, seats, views
from pbem.services.play import breaks, orders, turns
from pbem.store.games import Seat
from pbem.web import context, errors, forms, games, move
from pbem.web.forms import NUMBERS, REQUIRED, TICK, choice, number

blueprint = Blueprint("seat", __name__, url_prefix="/games/<id:game_id>")
by_link = Blueprint("orders", __name__, url_prefix="/orders/<token:token>")

Act = Callable[[Transaction, Seat], str | None]
"""It may return what to say."""


@blueprint.post("/orders")
def give_orders(game_id: int) -> ResponseReturnValue:
    return _signed_in(game_id, _give_orders, _("Saved."))


@blueprint.post("/say")
def say(game_id: int) -> ResponseReturnValue:
    return _signed_in(game_id, _say)


@blueprint.post("/mute")
def mute(game_id: int) -> ResponseReturnValue:
    numbers = forms.field("muted", NUMBERS)
    return _signed_in(game_id, lambda _tx, seat: remarks.mute(seat, numbers), _("Saved."))


@blueprint.post("/pause")
def pause(game_id: int) -> ResponseReturnValue:
    return _signed_in(game_id, breaks.resume if forms.field("resume", TICK) else breaks.pause)


@by_link.get("")
def page(token: str) -> ResponseReturnValue:
    with context.site().reading() as tx:
        seat = asks.by_token(tx, token).seat
        context.speak_to(seat.player)
        try:
            asks.seat_for_orders(tx, token)
        except RefusedError as replaced:
            if context.is_viewers(seat):
                return games.back(seat.game_id)
            return move.show(token, None, replaced), errors.status(replaced)
        game = views.of(seat.game, seat.player_id)
        return render_template(
            "orders.html",
            token=token,
            game=game,
            me=game.seats[seat.number],
            own=seats.view(tx, seat),
        )


@by_link.post("")
def change(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        context.speak_to(turns.locked(tx, token).seat.player)
        seat = asks.seat_for_orders(tx, token)
        (_say if forms.field("say", TICK) else _give_orders)(tx, seat)
        # The game may have come round to this seat again, and its link is only for the mail.
        if not asks.is_newest(tx, asks.by_token(tx, token)):
            return redirect(url_for("move.page", token=token), 303)
    return redirect(url_for(".page", token=token, saved=1), 303)


def _signed_in(game_id: int, act: Act, done: str | None = None) -> ResponseReturnValue:
    with context.site().writing() as tx:
        done = act(tx, seats.locked(tx, game_id, context.actor(tx))) or done
    if done:
        flash(done)
    return games.back(game_id)


def _say(tx: Transaction, seat: Seat) -> None:
    remarks.say(tx, seat, forms.field("say", REQUIRED))


def _give_orders(tx: Transaction, seat: Seat) -> None:
    # First, since the other order lets the game go on, which the old hold must not play for.
    if forms.field("hold", TICK):
        orders.set_hold(seat, forms.field("hold", number()))
    if forms.field("clearing", TICK):
        order, fields = forms.read(clearing=choice(ClearingOrder), field=NUMBERS).values()
        orders.for_clearings(tx, seat, order, fields)
    else:
        orders.hold(tx, seat, seat.orders.hold_turns)
