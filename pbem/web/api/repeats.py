"""A request that makes something new acts once, however often it is sent."""

import hashlib
import json
from collections.abc import Callable

from flask import request
from marshmallow import Schema, fields, validate

from pbem.services.base import submissions
from pbem.services.base.site import Transaction
from pbem.services.base.submissions import RepeatedError, Sent
from pbem.store.games import Game
from pbem.store.players import Player
from pbem.web.api.schemas import about


class Named(Schema):
    request_id = fields.String(
        required=True,
        validate=validate.Length(1, 100),
        **about("Yours to choose. For a week, the same request with the same id does nothing."),
    )


def once(
    tx: Transaction, player: Player, request_id: str, act: Callable[[], Game | None]
) -> Game | None:
    """The game that `act` has brought, now or the first time. It comes before any lock."""
    whole = player.id, request_id, request.path, request.get_json(force=True)
    sent = Sent(hashlib.sha256(json.dumps(whole, sort_keys=True).encode()).hexdigest(), "")
    try:
        submissions.claim(tx, sent)
    except RepeatedError as repeated:
        return tx.db.get_one(Game, int(repeated.answer)) if repeated.answer else None
    if game := act():
        submissions.keep_answer(tx, sent, str(game.id))
    return game
