"""Lists of tournaments."""

from enum import StrEnum

from sqlalchemy import ColumnElement, select

from pbem.services.base.site import Transaction
from pbem.services.tournaments import finding, views
from pbem.services.tournaments.views import TournamentView
from pbem.store.tournaments import Participant, Stage, Status, Tournament

Own = tuple[TournamentView, Participant]


class Shelf(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"


_ON: dict[Shelf, ColumnElement[bool]] = {
    Shelf.OPEN: (Tournament.stage == Stage.ENTERING) & Tournament.open,
    Shelf.RUNNING: Tournament.stage == Stage.RUNNING,
    Shelf.FINISHED: Tournament.stage == Stage.FINISHED,
}


def page(
    tx: Transaction,
    shelf: Shelf | None,
    *,
    before: int | None,
    limit: int,
    player_id: int | None = None,
) -> tuple[list[TournamentView], int | None]:
    """The newest first, and the `before` of the next page.

    Until it starts, a tournament by invitation is listed only for those whom it concerns.
    """
    query = select(Tournament).order_by(Tournament.id.desc()).limit(limit + 1)
    if player_id:
        query = query.join(Participant).where(Participant.player_id == player_id)
    elif shelf is None:
        query = query.where(_ON[Shelf.OPEN] | _ON[Shelf.RUNNING] | _ON[Shelf.FINISHED])
    query = query.where(_ON[shelf]) if shelf else query
    found = tx.db.scalars(query.where(Tournament.id < before) if before else query).all()
    following = found[limit - 1].id if found[limit:] else None
    return [views.of(tx, each) for each in found[:limit]], following


def current(tx: Transaction, player_id: int) -> list[Own]:
    """Invitations first. A league is listed once, by the season that is being played."""
    parts = finding.current(tx, player_id)
    listed = {each.tournament_id for each in parts}
    parts.sort(key=lambda each: each.status is not Status.INVITED)
    return [
        (views.of(tx, each.tournament), each)
        for each in parts
        if each.tournament.previous_id not in listed or each.status is Status.INVITED
    ]


def finished(tx: Transaction, player_id: int, limit: int) -> list[Own]:
    """The latest in which they have played."""
    own = select(Participant).filter_by(player_id=player_id).where(Participant.lot.is_not(None))
    query = own.join(Tournament).where(_ON[Shelf.FINISHED]).order_by(Tournament.ended_at.desc())
    return [(views.of(tx, p.tournament), p) for p in tx.db.scalars(query.limit(limit)).all()]
