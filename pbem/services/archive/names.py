"""From a name that somebody typed to the players whom it may mean."""

import re
import sys

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import InstrumentedAttribute, aliased, joinedload

from pbem.services.base.site import Transaction
from pbem.store.archive import NameWord, Profile, folded, words
from pbem.store.players import Player

MOST_NAMESAKES = 20
# Counting stops here. It only has to tell a rare word from a common one.
_COMMON = 200
_MOST_WORDS = 6


def handle(player: Player) -> str:
    """Means this player alone, also beside a namesake and after a change of name."""
    return f"{player.name} #{player.id}"


def meant_by(tx: Transaction, text: str) -> list[Profile]:
    """By a handle's number, or else by the whole name, or else by how its words begin."""
    profiles = select(Profile).options(joinedload(Profile.player, innerjoin=True))
    if number := re.search(r"#([0-9]{1,9})$", text):
        return list(tx.db.scalars(profiles.where(Profile.player_id == int(number[1]))))
    key = folded(text)
    beginning = profiles.where(_begins(Profile.name_key, key))
    first = beginning.order_by(Profile.name_key, Profile.player_id).limit(MOST_NAMESAKES)
    found = list(tx.db.scalars(first))
    if exactly := [profile for profile in found if profile.name_key == key]:
        return exactly
    others = profiles.where(Profile.player_id.in_(_with_words(tx, words(text)[:_MOST_WORDS])))
    found += tx.db.scalars(others.order_by(Profile.name_key, Profile.player_id))
    return list(dict.fromkeys(found))[:MOST_NAMESAKES]


def _with_words(tx: Transaction, typed: list[str]) -> list[int]:
    """Walks the names that have the rarest, and checks the others on each."""
    if not typed:
        return []
    rarest = min(typed, key=lambda word: _count(tx, word)) if typed[1:] else typed[0]
    query = select(NameWord.player_id).where(_begins(NameWord.word, rarest))
    for word in set(typed) - {rarest}:
        other = aliased(NameWord)
        own = select(other.word).where(other.player_id == NameWord.player_id)
        # A value and not EXISTS, which a planner may turn into a join over all names.
        fitting = own.where(_begins(other.word, word)).limit(1).scalar_subquery()
        query = query.where(fitting.is_not(None))
    first = query.order_by(NameWord.word, NameWord.player_id).limit(2 * MOST_NAMESAKES)
    return list(tx.db.scalars(first))


def _count(tx: Transaction, word: str) -> int:
    fitting = select(NameWord.word).where(_begins(NameWord.word, word)).order_by(NameWord.word)
    counted = select(func.count()).select_from(fitting.limit(_COMMON).subquery())
    return tx.db.execute(counted).scalar_one()


def _begins(column: InstrumentedAttribute[str], beginning: str) -> ColumnElement[bool]:
    return (column >= beginning) & (column < beginning + chr(sys.maxunicode))
