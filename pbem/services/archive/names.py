"""From a name that somebody typed to the players whom it may mean."""

import re
import sys

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from pbem.services.base.site import Transaction
from pbem.store.archive import Profile, folded
from pbem.store.players import Player

MOST_NAMESAKES = 20


def handle(player: Player) -> str:
    """Means this player alone, also beside a namesake and after a change of name."""
    return f"{player.name} #{player.id}"


def meant_by(tx: Transaction, text: str) -> list[Profile]:
    """By a handle's number, or else by the whole name, or else by the name's beginning."""
    profiles = select(Profile).options(joinedload(Profile.player, innerjoin=True))
    if number := re.search(r"#([0-9]{1,9})$", text):
        return list(tx.db.scalars(profiles.where(Profile.player_id == int(number[1]))))
    key = folded(text)
    beginning = profiles.where(
        Profile.name_key >= key, Profile.name_key < key + chr(sys.maxunicode)
    )
    first = beginning.order_by(Profile.name_key, Profile.player_id).limit(MOST_NAMESAKES)
    found = list(tx.db.scalars(first))
    return [profile for profile in found if profile.name_key == key] or found
