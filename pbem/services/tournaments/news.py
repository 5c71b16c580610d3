"""A tournament's bulletins, as anybody may read them."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from sqlalchemy import BigInteger, literal, select

from pbem.services.base.site import Transaction
from pbem.services.games.gathering_words import masked
from pbem.services.tournaments import bulletins
from pbem.services.tournaments.bulletins import Told
from pbem.store.tournaments import Bulletin, Tournament


def page(
    tx: Transaction,
    tournament: Tournament,
    in_words: Callable[[datetime], str],
    number: int = 1,
    size: int = 30,
) -> tuple[list[Told], bool]:
    """The latest first, and whether there are earlier ones. Only the mail had whole addresses."""
    own = select(Bulletin).filter_by(tournament_id=tournament.id).order_by(Bulletin.id.desc())
    skipped = literal((number - 1) * size, BigInteger)
    found = tx.db.scalars(own.offset(skipped).limit(size + 1)).all()
    shown = [bulletins.told(tx, each, in_words) for each in found[:size]]
    return [replace(each, quote=masked(each.quote)) for each in shown], bool(found[size:])
