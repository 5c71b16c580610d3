"""The contents of the mail that closes a game."""

from sqlalchemy import select

from pbem.services.base.site import Transaction
from pbem.services.games import lookup, visibility
from pbem.services.mailroom.contents.draft import Draft
from pbem.store.archive import Filing, Outcome, Rating
from pbem.store.mails import Outgoing


def outcome(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """As the archive has counted it, so that the mail cannot say otherwise."""
    game = mail.game
    assert game and game.state and game.state.end
    filing = tx.db.scalars(select(Filing).filter_by(game_id=game.id)).one()
    seat, winner = lookup.seat_of(game, mail.player_id), game.state.end.winner
    own = filing.outcomes[seat.number] if seat else None
    rated = tx.db.get(Rating, (mail.player_id, filing.id)) is not None
    draft.context.update(
        won_by_stand_in=winner is not None and filing.outcomes[winner] is Outcome.LEFT,
        rated_last=rated and own is Outcome.LEFT and not (seat and seat.out),
        too_short=visibility.is_public(game.access) and bool(filing.unplayed) and not rated,
    )
