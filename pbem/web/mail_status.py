"""On a game's page: what became of the mail that asks a player, and what can be done about it."""

from dataclasses import dataclass
from datetime import datetime

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.accounts import players
from pbem.services.games import lookup, seats
from pbem.services.mailroom import tracking
from pbem.services.mailroom.tracking import Tracking
from pbem.services.play import stand_ins
from pbem.web import context, forms, games

blueprint = Blueprint("mail_status", __name__, url_prefix="/games/<id:game_id>")


@dataclass(frozen=True, slots=True)
class Unreached:
    """Another seat that the game waits for."""

    number: int
    stand_in_from: datetime
    may_stand_in: bool


@blueprint.app_template_global()
def mail_status(game_id: int) -> tuple[Tracking | None, list[Unreached]]:
    with context.site().reading() as tx:
        game = lookup.visible(tx, game_id, context.viewer_id())
        own = lookup.seat_of(game, context.viewer_id())
        ask = own.open_ask if own and not own.computer else None
        others = [
            Unreached(seat.number, since, since <= tx.now)
            for seat in game.people
            if seat is not own and (since := stand_ins.allowed_from(seat))
        ]
        return tracking.of(tx, ask) if ask else None, others


@blueprint.post("/mail")
def send_again(game_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = context.actor(tx)
        players.lock(tx, player)
        tracking.send_again(tx, seats.locked(tx, game_id, player))
    flash(_("The mail is on its way."))
    return games.back(game_id)


@blueprint.post("/stand-in")
def stand_in(game_id: int) -> ResponseReturnValue:
    number = forms.field("seat", forms.number())
    with context.site().writing() as tx:
        stand_ins.call(tx, seats.locked(tx, game_id, context.actor(tx)), number)
    return games.back(game_id)
