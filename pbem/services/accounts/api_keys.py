"""Personal keys for the API. Only their hashes are kept."""

import hashlib

from sqlalchemy import delete, select

from pbem.i18n import _
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.store.api_keys import ApiKey
from pbem.store.columns import new_token
from pbem.store.players import Player

MOST_KEYS = 10
MAX_LABEL = 40
# Lets people and secret scanners tell what they have found.
_PREFIX = "pbem_"


def create(tx: Transaction, player: Player, label: str) -> str:
    """The key itself, which cannot be had again."""
    label = user_input.one_line(label)
    if not 0 < len(label) <= MAX_LABEL:
        raise RefusedError(_("Give the key a name of 1 to %(limit)s characters.", limit=MAX_LABEL))
    if len(of(tx, player)) >= MOST_KEYS:
        raise RefusedError(_("You can have %(limit)s keys. Revoke one first.", limit=MOST_KEYS))
    key = _PREFIX + new_token()
    tx.db.add(ApiKey(player=player, label=label, digest=_digest(key), created_at=tx.now))
    return key


def of(tx: Transaction, player: Player) -> list[ApiKey]:
    return list(tx.db.scalars(select(ApiKey).filter_by(player_id=player.id).order_by(ApiKey.id)))


def owner(tx: Transaction, key: str) -> Player | None:
    holder = select(Player).join(ApiKey).where(ApiKey.digest == _digest(key))
    return tx.db.scalar(holder.where(~Player.blocked))


def revoke(tx: Transaction, player: Player, key_id: int) -> None:
    tx.db.execute(delete(ApiKey).filter_by(player_id=player.id, id=key_id))


def revoke_all(tx: Transaction, player: Player) -> None:
    tx.db.execute(delete(ApiKey).filter_by(player_id=player.id))


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
