"""An invitation that ends without a seat: by a no, or because no answer can come."""

from datetime import datetime

from sqlalchemy import Select, select

from pbem.engine.state import Phase
from pbem.services.base.site import Transaction
from pbem.services.games import gathering, invitees, log
from pbem.services.notify import table_news
from pbem.services.play import seating
from pbem.store.games import Invitation, Reaction


def say_no(tx: Transaction, invitation: Invitation, how: Reaction) -> None:
    """Its game is locked."""
    game = invitation.game
    was_awaited, was_waiting = invitation in gathering.awaited(game), game.phase is Phase.OPEN
    invitation.become(how)
    seating.settle(tx, game, answered=was_awaited)
    if not gathering.closed(game):
        table_news.said_no(tx, invitation, was_waiting=was_waiting)


def due(until: datetime) -> Select[int]:
    return select(Invitation.id).where(Invitation.due_at <= until).order_by(Invitation.due_at)


def stop_waiting(tx: Transaction, invitation_id: int) -> None:
    invitation = _locked(tx, invitation_id)
    if invitation and invitation.due_at and invitation.due_at <= tx.now:
        invitation.due_at = None
        seating.settle(tx, invitation.game, answered=True)


def drop_unwanted(tx: Transaction, invitation_id: int) -> None:
    invitation = _locked(tx, invitation_id)
    if invitation and tx.db.scalar(invitees.unwanted().where(Invitation.id == invitation_id)):
        say_no(tx, invitation, Reaction.UNWANTED)


def _locked(tx: Transaction, invitation_id: int) -> Invitation | None:
    """None if its guest has just deleted their account."""
    found = select(Invitation).filter_by(id=invitation_id)
    if invitation := tx.db.scalar(found):
        log.lock(tx, invitation.game_id)
    return tx.db.scalar(found)
