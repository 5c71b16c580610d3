"""What the holder of a move link is shown. Nothing here changes the game or rolls a die."""

from dataclasses import dataclass, replace

from pbem.engine import events
from pbem.engine import game as rules
from pbem.engine.errors import RuleError
from pbem.engine.moves import Answer, Move
from pbem.render import narration, refusals
from pbem.render.narration import Line
from pbem.render.scene import Scene
from pbem.services import asks, games, offers, views
from pbem.services.errors import RefusedError
from pbem.services.offers import Offer
from pbem.services.site import Transaction
from pbem.services.views import GameView, SeatView
from pbem.store.games import Ask


@dataclass(frozen=True, slots=True)
class Question:
    game: GameView
    me: SeatView
    news: list[events.Event]
    offers: list[Offer]


@dataclass(frozen=True, slots=True)
class Preview:
    choice: Move | Answer
    told: list[Line]
    scene: Scene
    wins: bool = False
    waived: int = 0


@dataclass(frozen=True, slots=True)
class Aftermath:
    """For a spent link. `game` is None if it is private to this viewer."""

    answered: bool
    game: GameView | None
    news: list[events.Event]
    asked_again: bool


def question(tx: Transaction, ask: Ask) -> Question:
    game = views.of(ask.seat.game)
    me = game.seats[ask.seat.number]
    return Question(game, me, views.news(tx, ask.seat), offers.listed(ask, game.table))


def preview(ask: Ask, text: str) -> Preview:
    game, seat = views.of(ask.seat.game), ask.seat.number
    state = game.state
    assert state
    event: events.Event
    try:
        choice = offers.choice(ask, text)
        if state.clearing:
            answer = events.Answered(seat, rules.sent_home(state, seat, choice))
            event = events.Cleared(state.clearing.place, (answer,))
            after, waived = rules.cleared(state.position, [answer]), 0
        else:
            turn = rules.try_move(state, choice)
            event = events.Moved(seat, turn.deeds)
            after, waived = turn.position, len(state.position.roll) - len(turn.deeds)
    except RuleError as error:
        raise RefusedError(refusals.explain(error, game.table)) from error
    scene = replace(game.scene([event]), position=after)
    wins = after.mover.has_won
    return Preview(choice, narration.tell([event], game.table), scene, wins, 0 if wins else waived)


def aftermath(tx: Transaction, ask: Ask, viewer_id: int | None) -> Aftermath:
    seat = ask.seat
    if not games.may_see(seat.game, viewer_id):
        return Aftermath(ask.answer is not None, None, [], asked_again=False)
    news = views.news(tx, seat, with_own_move=True)
    again = asks.open_for(tx, seat) is not None and not seat.computer
    return Aftermath(ask.answer is not None, views.of(seat.game), news, again)
