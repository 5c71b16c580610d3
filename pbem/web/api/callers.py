"""Who is calling the API."""

from flask import abort, request

from pbem.services.players import api_keys
from pbem.services.site import Transaction
from pbem.store.players import Player
from pbem.web import context


def key_holder(tx: Transaction) -> Player:
    key = _key()
    player = api_keys.owner(tx, key) if key else None
    if player is None:
        abort(401)
    context.speak(player.language)
    return player


def reader_id(tx: Transaction) -> int | None:
    """A wrong key is refused even here, or a private game would just seem to be gone."""
    return key_holder(tx).id if _key() else context.viewer_id()


def _key() -> str | None:
    given = request.authorization
    return given.token if given and given.type == "bearer" else None
