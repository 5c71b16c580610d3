"""What the holder of a move link is shown. Nothing here changes the game or rolls a die."""

from dataclasses import dataclass, replace

from pbem.engine import events
from pbem.engine import game as rules
from pbem.engine.errors import RuleError
from pbem.engine.moves import KEEP, PASS
from pbem.render.sentences import refusals
from pbem.search.chances import chance
from pbem.services.base.errors import AlreadyDecidedError, RefusedError
from pbem.services.base.site import Transaction
from pbem.services.board import drafts, playback
from pbem.services.board.drafts import Draft
from pbem.services.board.playback import Playback
from pbem.services.games import asks, offers, views, visibility
from pbem.services.games.offers import Offer
from pbem.services.games.views import GameView, SeatView
from pbem.services.play import turns
from pbem.store.games import Ask


@dataclass(frozen=True, slots=True)
class Question:
    game: GameView
    me: SeatView
    news: list[events.Event]
    offers: list[Offer]
    chances: dict[int, list[float | None]]
    """By seat and stone, to touch it with a fresh roll. Empty in a game without hints."""


@dataclass(frozen=True, slots=True)
class Aftermath:
    """For a spent link. `game` is None if it is private to this viewer."""

    answered: bool
    game: GameView | None
    news: list[events.Event]
    asked_again: bool
    newest: bool = False
    """Whether the link still serves for standing orders and table talk."""
    news_after: int = 0
    """The log entry of the seat's last move."""


def question(tx: Transaction, ask: Ask) -> Question:
    game = views.of(ask.seat.game)
    me = game.seats[ask.seat.number]
    return Question(
        game, me, views.news(tx, ask.seat), offers.listed(ask, game.table), _chances(game)
    )


def draft(tx: Transaction, ask: Ask, text: str | None) -> Draft:
    """What `text` would do. Without it, this is the decision before anything is chosen."""
    game, seat = _asking(ask), ask.seat.number
    assert game.state
    scene = game.scene(views.news(tx, ask.seat))
    try:
        if game.state.clearing:
            answer = KEEP if text is None else offers.choice(ask, text)
            home = rules.sent_home(game.state, seat, answer)
            # "home all" stays as it is written, so that sending it twice counts as a repeat.
            return replace(drafts.of_clearing(scene, seat, home), move=str(answer))
        return drafts.of_move(scene, PASS if text is None else offers.choice(ask, text))
    except RuleError as error:
        raise RefusedError(refusals.explain(error, game.table)) from error


def news_playback(tx: Transaction, ask: Ask) -> Playback:
    """Of what has happened since the seat last moved."""
    game, news = _asking(ask), views.news(tx, ask.seat)
    return playback.leading_to(game.scene(news), news)


def aftermath(tx: Transaction, ask: Ask, viewer_id: int | None) -> Aftermath:
    seat = ask.seat
    newest = asks.is_newest(tx, ask)
    if not visibility.may_see(seat.game, viewer_id):
        return Aftermath(ask.answer is not None, None, [], asked_again=False, newest=newest)
    news = views.news(tx, seat, with_own_move=True)
    again = seat.open_ask is not None and not seat.computer
    return Aftermath(
        ask.answer is not None, views.of(seat.game), news, again, newest, seat.news_after
    )


def _chances(game: GameView) -> dict[int, list[float | None]]:
    assert game.state
    position = game.state.position
    return {
        seat: [place and float(chance(position, seat, place)) for place in position.stones]
        for seat in (position.seats if game.hints else ())
    }


def _asking(ask: Ask) -> GameView:
    """A token opens even a private game, but only for as long as its decision is open."""
    if not ask.open:
        raise AlreadyDecidedError(turns.decided(ask))
    return views.of(ask.seat.game)
