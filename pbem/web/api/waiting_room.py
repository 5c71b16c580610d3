"""A key's holder in the waiting room."""

from dataclasses import asdict
from typing import Any

from marshmallow import fields, validate

from pbem.services.base.site import Transaction
from pbem.services.games import views
from pbem.services.waiting_room import entries, wishes
from pbem.services.waiting_room.wishes import Wish
from pbem.store.players import Player
from pbem.web import context
from pbem.web.api import callers, games, repeats, schemas
from pbem.web.api.routing import area, route
from pbem.web.api.schemas import Answer, about

blueprint = area("waiting_room", example='{"request_id": "1", "size": 2}')

_USUAL = Wish()
_COMPUTERS = "Whether computer players may fill the table after a day."


class RoomWish(repeats.Named):
    size = fields.Integer(
        strict=True, load_default=_USUAL.size, validate=validate.OneOf(list(wishes.SIZES))
    )
    move_hours = fields.Integer(
        strict=True,
        load_default=_USUAL.move_hours,
        validate=validate.OneOf(list(wishes.PACES.values())),
    )
    computers = fields.Boolean(load_default=_USUAL.computers, **about(_COMPUTERS))


class Waiting(Answer):
    size = fields.Integer()
    move_hours = fields.Integer()
    computers = fields.Boolean(**about(_COMPUTERS))
    entered_at = fields.DateTime()
    expires_at = fields.DateTime()
    obstacle = fields.String(allow_none=True, **about("Why you are passed over just now."))


class Room(Answer):
    waiting = fields.Nested(Waiting, allow_none=True, **about("Null unless you are waiting."))


class Entered(Room):
    game = fields.Nested(
        schemas.Game,
        allow_none=True,
        **about("If a table was full at once. A later game shows in /games?mine=true."),
    )


@route(blueprint, "/waiting-room", Room, {}, arranges=True)
def read_waiting_room() -> object:
    """Read what I am waiting for"""
    with context.site().reading() as tx:
        return _described(tx, callers.key_holder(tx))


@route(
    blueprint,
    "/waiting-room",
    Entered,
    {
        400: "The body is not a JSON object.",
        422: "A member is wrong, or no game could be found for you now.",
        429: "You have asked for too many games today.",
    },
    body=RoomWish,
    arranges=True,
)
def enter_waiting_room(request_id: str, **wish: Any) -> object:
    """Wait for one game, or change what I am waiting for"""
    with context.site().writing() as tx:
        player = callers.key_holder(tx)
        game = repeats.once(tx, player, request_id, lambda: entries.enter(tx, player, Wish(**wish)))
        return _described(tx, player) | {"game": game and games.described(views.of(game))}


@route(blueprint, "/waiting-room/leave", Room, {}, post=True, arranges=True)
def leave_waiting_room() -> object:
    """Stop waiting"""
    with context.site().writing() as tx:
        player = callers.key_holder(tx)
        entries.leave(tx, player)
        return _described(tx, player)


def _described(tx: Transaction, player: Player) -> dict[str, Any]:
    waiting = entries.of(tx, player)
    return {"waiting": waiting and asdict(waiting) | asdict(waiting.wish)}
