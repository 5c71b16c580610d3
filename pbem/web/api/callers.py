"""Who is calling the API."""

from flask import abort, request

from pbem.services.accounts import api_keys
from pbem.services.base.site import Transaction
from pbem.store.players import Player
from pbem.web import context


def key_holder(tx: Transaction) -> Player:
    key = key_given()
    player = api_keys.owner(tx, key) if key else None
    if player is None:
        abort(401)
    context.speak(player.language)
    return player


def reader_id(tx: Transaction) -> int | None:
    return key_holder(tx).id if key_given() else context.viewer_id()


def check(*, needs_key: bool, arranges: bool) -> None:
    """A wrong key is refused everywhere, or a private game would just seem to be gone."""
    if needs_key or key_given():
        with context.site().reading() as tx:
            key_holder(tx)
            if arranges and not api_keys.arranges(tx, key_given() or ""):
                abort(403)


def key_given() -> str | None:
    """Also without its "Bearer". Other schemes are meant for a proxy."""
    match request.headers.get("Authorization", "").split():
        case [key]:
            return key
        case [scheme, key] if scheme.lower() == "bearer":
            return key
    return None
