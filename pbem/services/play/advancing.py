"""The one way in which a running game moves on: as far as it can without asking a person."""

from datetime import timedelta

from pbem.engine import game as rules
from pbem.engine.dice import seeded
from pbem.engine.game import Progress
from pbem.engine.moves import Answer, Move
from pbem.engine.state import Phase
from pbem.services.archive import filing
from pbem.services.base import checkups, outbox
from pbem.services.base.site import Queue, Transaction
from pbem.services.games import clocks, log, offers
from pbem.services.notify import by_push, notifications, table_news
from pbem.services.play import following_orders
from pbem.store.games import Agent, Ask, CallOff, Game, Seat
from pbem.store.mails import MailKind, Push
from pbem.store.reviews import Review

WAIT_FOR_REVIEW = timedelta(minutes=1)


def decide(tx: Transaction, seat: Seat, choice: Move | Answer, agent: Agent | None = None) -> None:
    """The game must be locked. Raises the engine's errors before anything is changed."""
    _decide(tx, seat, choice, agent)
    proceed(tx, seat.game)


def advance(tx: Transaction, game: Game, progress: Progress) -> None:
    """For what is no decision: starting, joining and resigning."""
    _record(tx, game, progress, None)
    offers.forget_chances(game)
    proceed(tx, game)


def close(tx: Transaction, game: Game, why: CallOff) -> None:
    """Ends a game without a winner, whether or not it has started."""
    if game.state:
        advance(tx, game, rules.close(game.state))
    else:
        game.called_off = why
        _end(tx, game)


def proceed(tx: Transaction, game: Game) -> None:
    """Carries out standing orders, and then asks whoever is still waited for."""
    # This ends, since each turn on hold uses up one of a few, and doubles do not go on for ever.
    while ordered := following_orders.next_choice(tx, game):
        _decide(tx, *ordered, Agent.ORDER)
    state = game.state
    assert state
    for seat in (game.seats[number] for number in state.waiting_for):
        if seat.open_ask is None:
            clearing = state.clearing is not None
            ask = Ask(seat=seat, decision=state.decision, clearing=clearing, asked_at=tx.now)
            ask.open, seat.open_ask = True, ask
            tx.db.add(ask)
            notifications.announce(tx, ask)
    tx.db.flush()  # Gives the new asks their ids and tokens.
    if state.end:
        _end(tx, game)


def _decide(tx: Transaction, seat: Seat, choice: Move | Answer, agent: Agent | None) -> None:
    game = seat.game
    assert game.state
    progress = rules.decide(game.state, seat.number, choice, seeded(game.seed))
    if ask := seat.open_ask:
        ask.answer = None if agent is Agent.CLOCK else str(choice)
    _record(tx, game, progress, agent)


def _record(tx: Transaction, game: Game, progress: Progress, agent: Agent | None) -> None:
    log.append(tx, game, progress, agent)
    state = progress.state
    for ask in game.open_asks:
        if ask.decision != state.decision or ask.seat.number not in state.waiting_for:
            ask.open, ask.due_at, ask.seat.open_ask = False, None, None
            ask.drop_proposal()
            clocks.stop(ask)
    following_orders.watch(tx, game, progress)


def _end(tx: Transaction, game: Game) -> None:
    """Every game ends here: won, closed, or called off before its start."""
    game.phase, game.ended_at, game.paused, game.lapses_at = Phase.OVER, tx.now, False, None
    if game.called_off is CallOff.NO_FIRST_MOVE:
        return  # There is nothing to file or review, and the waiting room writes to its players.
    if game.state:
        filing.file(tx, game)
    if game.tournament_id:
        checkups.order(tx, game.tournament_id)
    # A round's end may call twenty games of one player, and the tournament's next mail lists them.
    with_its_round, game.ends_by = game.ends_by and game.ends_by <= tx.now, None
    for player in filter(None, (seat.player for seat in game.seats if not with_its_round)):
        if game.state:
            outbox.post(tx, MailKind.OVER, player, game=game)
            by_push.news(tx, player, Push.OVER, game)
        else:
            what = "closed" if game.called_off is CallOff.OPERATOR else "called-off"
            outbox.post(tx, MailKind.NEWS, player, game=game, what=what)
    if game.state and tx.site.settings.review_every_game:
        tx.db.add(Review(game_id=game.id, due_at=tx.now))
        tx.to_wake.add(Queue.DRAW)
        outbox.hold(tx, MailKind.OVER, game.id, WAIT_FOR_REVIEW)
    table_news.turn_away(tx, game)
