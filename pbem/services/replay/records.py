"""The record of a game on this site."""

from pbem.i18n import _
from pbem.records.record import Record
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Transaction
from pbem.services.games import log, views
from pbem.store.games import Game


def of(tx: Transaction, game: Game) -> Record:
    """Made from what anybody who may see the game sees, so it can hold no secret."""
    view = views.of(game)
    if view.state is None:
        raise NotFoundError(_("The game has not started yet."))
    return Record(
        title=view.title,
        names=tuple(seat.name for seat in view.seats),
        colours=tuple(seat.colour for seat in view.seats),
        rule_set=view.rule_set,
        commitment=view.commitment,
        seed=view.seed,
        log=tuple(log.read(tx, game)),
        started=view.started_at.date() if view.started_at else None,
        ended=view.ended_at.date() if view.ended_at else None,
    )
