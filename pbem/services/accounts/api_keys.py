"""Personal keys for the API. Only their hashes are kept."""

import hashlib
import hmac
from base64 import b32encode
from datetime import timedelta

from sqlalchemy import delete, select

from pbem.i18n import _
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.store.api_keys import ApiKey
from pbem.store.columns import TOKEN_LENGTH, new_token
from pbem.store.players import Player

MOST_KEYS = 10
MAX_LABEL = 40
SHOWN_FOR = timedelta(minutes=10)
# Lets people and secret scanners tell what they have found.
_PREFIX = "pbem_"


def create(
    tx: Transaction,
    player: Player,
    label: str,
    ticket: str | None = None,
    *,
    arranges: bool = False,
) -> str:
    """The key itself. Only with the same random `ticket` can it be had again, for a short while."""
    label = user_input.one_line(label)
    if not 0 < len(label) <= MAX_LABEL:
        raise RefusedError(_("Give the key a name of 1 to %(limit)s characters.", limit=MAX_LABEL))
    if len(of(tx, player)) >= MOST_KEYS:
        raise RefusedError(_("You can have %(limit)s keys. Revoke one first.", limit=MOST_KEYS))
    key = _key(tx, ticket or new_token())
    tx.db.add(
        ApiKey(
            player=player, label=label, digest=_digest(key), arranges=arranges, created_at=tx.now
        )
    )
    return key


def just_created(tx: Transaction, player: Player, ticket: str) -> str | None:
    key = _key(tx, ticket)
    fresh = (each.digest for each in of(tx, player) if tx.now < each.created_at + SHOWN_FOR)
    return key if _digest(key) in fresh else None


def of(tx: Transaction, player: Player) -> list[ApiKey]:
    return list(tx.db.scalars(select(ApiKey).filter_by(player_id=player.id).order_by(ApiKey.id)))


def owner(tx: Transaction, key: str) -> Player | None:
    holder = select(Player).join(ApiKey).where(ApiKey.digest == _digest(key))
    return tx.db.scalar(holder.where(~Player.blocked))


def arranges(tx: Transaction, key: str) -> bool:
    return bool(tx.db.scalar(select(ApiKey.arranges).filter_by(digest=_digest(key))))


def revoke(tx: Transaction, player: Player, key_id: int) -> None:
    tx.db.execute(delete(ApiKey).filter_by(player_id=player.id, id=key_id))


def revoke_all(tx: Transaction, player: Player) -> None:
    tx.db.execute(delete(ApiKey).filter_by(player_id=player.id))


def _key(tx: Transaction, ticket: str) -> str:
    """A ticket stands in the browser's history, so it takes the site's secret to make the key."""
    secret = tx.site.settings.secret_key
    assert secret
    made = hmac.digest(secret.get_secret_value().encode(), f"api key {ticket}".encode(), "sha256")
    return _PREFIX + b32encode(made)[:TOKEN_LENGTH].decode().lower()


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
