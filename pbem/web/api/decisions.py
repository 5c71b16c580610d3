"""What the games ask of a key's holder."""

from typing import Any

from pbem.records import json_format
from pbem.search.standing_orders import ClearingOrder
from pbem.services.base.site import Transaction
from pbem.services.games import asks, clocks, offers, views
from pbem.services.lobby import api_access
from pbem.store.games import Ask
from pbem.web import context
from pbem.web.api import callers, games, schemas
from pbem.web.api.routing import area, route

blueprint = area("decisions", example='{"move": "pass"}')

_REFUSALS = {
    400: "The body is not a JSON object.",
    404: "You have no decision with this id.",
    409: "It was decided otherwise, or is no longer asked.",
    422: "The move is illegal, or cannot be read.",
}


@route(blueprint, "/decisions", schemas.Decisions, {}, needs_key=True)
def list_decisions() -> object:
    """List the decisions that wait for me, the oldest first"""
    site = context.site()
    with site.reading() as tx:
        player = callers.key_holder(tx)
    offers.settle_for(site, player)
    with site.reading() as tx:
        return {"decisions": [_described(tx, ask) for ask in asks.waiting_for(tx, player)]}


@route(
    blueprint,
    "/decisions/<id:decision_id>",
    schemas.Played,
    _REFUSALS,
    body=schemas.Choice,
    needs_key=True,
)
def play_decision(decision_id: int, move: str, clearing_order: ClearingOrder | None) -> object:
    """Play a decision

    Sending the same move again changes nothing, so a request can safely be repeated.
    """
    with context.site().writing() as tx:
        ask = api_access.play(tx, callers.key_holder(tx), decision_id, move, clearing_order)
        return {"played": ask.answer, "game": games.described(views.of(ask.seat.game))}


def _described(tx: Transaction, ask: Ask) -> dict[str, Any]:
    view = views.of(ask.seat.game)
    listed = offers.listed(ask, view.table)
    return {
        "id": ask.id,
        "kind": "clear" if ask.clearing else "move",
        "seat": ask.seat.number,
        "suggestions": [str(offer.choice) for offer in listed],
        "offers": [
            {"number": each.number, "move": str(each.choice), "chance": each.chance}
            for each in listed
        ],
        "clearing_order": ask.seat.orders.clearing,
        "deadline": clocks.expected_deadline(ask, tx.now),
        "last_moves": json_format.dump_log(views.news(tx, ask.seat, with_own_move=True)),
        "game": games.described(view),
    }
