"""Mail that has come in, kept until it has been dealt with."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError, OperationalError

from pbem.services.base import user_input
from pbem.services.base.site import Queue, Site, Transaction
from pbem.store.games import Game
from pbem.store.mails import Bookmark, Incoming
from pbem.store.players import Player


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of a mail, for the operator, and whom it concerned."""

    text: str
    player: Player | None = None
    game: Game | None = None


GIVEN_UP = Outcome("failed")


def store(
    tx: Transaction, fingerprint: str, raw: bytes, sender: str | None, recipients: Sequence[str]
) -> Incoming | None:
    """None if an earlier delivery has brought it."""
    mail = Incoming(
        fingerprint=fingerprint,
        raw=raw,
        sender=sender and user_input.one_line(sender),
        recipients=[user_input.one_line(each) for each in recipients],
        received_at=tx.now,
        due_at=tx.now,
    )
    try:
        with tx.db.begin_nested():
            tx.db.add(mail)
    except IntegrityError:
        return None
    tx.to_wake.add(Queue.INBOUND)
    return mail


def unfinished(tx: Transaction, mail_id: int) -> Incoming | None:
    """Locked, so that a worker whose lease ran out cannot act on it a second time."""
    query = select(Incoming).where(Incoming.id == mail_id, Incoming.due_at.is_not(None))
    return tx.db.scalar(query.with_for_update())


def finish(mail: Incoming, outcome: Outcome) -> None:
    mail.due_at, mail.outcome = None, outcome.text
    mail.player_id = outcome.player.id if outcome.player else None
    mail.game_id = outcome.game.id if outcome.game else None


def note_error(site: Site, mail_id: int, error: Exception) -> None:
    """For the operator's list. If the database is the trouble, only the log can tell."""
    with suppress(OperationalError), site.writing() as tx:
        tx.db.execute(update(Incoming).filter_by(id=mail_id).values(error=type(error).__name__))


def bookmark(tx: Transaction, folder: str, validity: int) -> Bookmark | None:
    """None also if the server has renumbered the folder."""
    found = tx.db.get(Bookmark, folder)
    return found if found and found.validity == validity else None


def move_bookmark(tx: Transaction, folder: str, validity: int, uid: int, read_at: datetime) -> None:
    """Every mail that had arrived by `read_at` has been looked at."""
    tx.db.merge(
        Bookmark(folder=folder, validity=validity, uid=uid, read_at=read_at, stuck_since=None)
    )


def hold_bookmark(tx: Transaction, folder: str, validity: int, uid: int) -> timedelta:
    """The mail after `uid` could not be had. Returns for how long that has been so."""
    mark = tx.db.get(Bookmark, folder) or Bookmark(folder=folder, read_at=tx.now)
    if mark.stuck_since is None or (mark.validity, mark.uid) != (validity, uid):
        mark.validity, mark.uid, mark.stuck_since = validity, uid, tx.now
    tx.db.add(mark)
    return tx.now - mark.stuck_since


def keep_bookmarks(tx: Transaction, folders: Iterable[str]) -> None:
    """No clock runs out beyond the oldest bookmark, so that of a former folder must go."""
    tx.db.execute(delete(Bookmark).where(Bookmark.folder.not_in(folders)))
