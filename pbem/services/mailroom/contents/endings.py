"""The contents of the mail that closes a game."""

from sqlalchemy import select

from pbem.engine import verdicts
from pbem.engine.events import Ending
from pbem.render.sentences import review as words
from pbem.search.review import summary
from pbem.services.base.site import Transaction
from pbem.services.games import lookup, visibility
from pbem.services.mailroom.contents.draft import Draft
from pbem.services.replay import replays
from pbem.services.replay.replays import Source
from pbem.services.review import orders
from pbem.services.review.telling import Told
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
    called = game.state.end.ending is Ending.CALLED
    unrated = visibility.is_public(game.access) and not rated and not called
    draft.context.update(
        won_by_stand_in=winner is not None and filing.outcomes[winner] is Outcome.LEFT,
        rated_last=rated and own is Outcome.LEFT and not (seat and seat.out),
        too_close=verdicts.TOO_CLOSE,
        too_short=unrated and bool(filing.unplayed),
        excused=unrated and seat is not None and seat.number in filing.excused,
        rival_excused=unrated and bool(filing.excused),
    )


def review(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """If it is there by now, and the reader has made a move."""
    assert mail.game
    draft.context.update(own_figures=None, turning_point=None)
    source, seat = Source(mail.game.id), lookup.seat_of(mail.game, mail.player_id)
    findings = orders.standing(tx, source).findings
    if not (findings and seat and (tally := summary.tally(findings, seat.number)).moves):
        return
    draft.context["own_figures"] = words.account(tally)
    if point := summary.turning_point_of(findings, seat.number):
        told = Told(replays.unchecked(tx, source), findings, seat.number)
        text = told.point(point, seat.number)
        draft.context.update(turning_point=text, turning_turn=point.turn.number)
