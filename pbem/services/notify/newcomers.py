"""Who is new to the game, and what they have had explained."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import bindparam, select
from sqlalchemy.exc import IntegrityError

from pbem.services.base import outbox
from pbem.services.base.site import Transaction
from pbem.store.games import Game, Seat
from pbem.store.lessons import Lesson
from pbem.store.mails import Fate, MailKind, Outgoing
from pbem.store.players import Player

# The topics that are no single rule. Only a player who has the first is taught.
NEW, ALL_RULES, GOAL = "new", "rules", "goal"

_TOLD = (
    select(Lesson.topic)
    .outerjoin(Outgoing, Outgoing.id == Lesson.mail_id)
    .where(Lesson.player_id == bindparam("player"))
    .where(Outgoing.id.is_(None) | (Outgoing.fate == Fate.SENT))
)


def greet(tx: Transaction, game: Game, player: Player, *, again: bool = False) -> None:
    """With their first game. Call it last, so that the game's own mails go first.

    `again` is for a newcomer whose mail has come back.
    """
    if player.program or not tx.site.settings.teach_newcomers:
        return
    if NEW in told(tx, player):
        is_owed = again
    else:
        is_owed = not _has_played(tx, player, but=game) and _enrol(tx, player)
    if is_owed:
        outbox.post(tx, MailKind.RULES, player)


def is_new(tx: Transaction, player: Player, game: Game) -> bool:
    """In their first game, and in any other until they have been told the goal."""
    if player.program or not tx.site.settings.teach_newcomers:
        return False
    topics = told(tx, player)
    return NEW in topics and not (GOAL in topics and _has_played(tx, player, but=game))


def told(tx: Transaction, player: Player) -> set[str]:
    """A mail that has come back has told nothing."""
    return set(tx.db.scalars(_TOLD, {"player": player.id}))


def note(tx: Transaction, mail: Outgoing, topics: Sequence[str]) -> None:
    """After a try. The mail keeps them, so that another try says the same."""
    mail.details = {**mail.details, "lessons": list(topics)}
    if mail.fate is not Fate.SENT:
        return
    for topic in {*topics} - told(tx, mail.player):
        with suppress(IntegrityError), tx.db.begin_nested():  # Another game's mail was quicker.
            tx.db.merge(Lesson(player_id=mail.player_id, topic=topic, mail_id=mail.id))


def _has_played(tx: Transaction, player: Player, but: Game) -> bool:
    others = select(Seat).join(Game).where(Seat.player_id == player.id, Game.id != but.id)
    return bool(tx.db.scalar(select(others.where(Game.started_at.is_not(None)).exists())))


def _enrol(tx: Transaction, player: Player) -> bool:
    """False if another game, which begins at this moment, has done it."""
    with suppress(IntegrityError), tx.db.begin_nested():
        tx.db.add(Lesson(player_id=player.id, topic=NEW))
        tx.db.flush()
        return True
    return False
