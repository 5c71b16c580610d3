"""The games that wait for a player, each as far as a glance takes it in.

Nothing here searches, and the number of queries does not grow with the number of games.
"""

from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from pbem.engine.events import Event
from pbem.render.pictures.scene import Scene
from pbem.render.sentences import narration
from pbem.services.base.site import Transaction
from pbem.services.games import urgency, views
from pbem.services.games.urgency import TimeLeft
from pbem.services.games.views import GameView
from pbem.store.games import Ask, Game
from pbem.store.players import Player


@dataclass(frozen=True, slots=True)
class Summary:
    game: GameView
    scene: Scene
    news: list[narration.Line]
    time_left: TimeLeft
    notes: str


def of_waiting(tx: Transaction, player: Player) -> list[Summary]:
    """The most urgent first."""
    waiting = urgency.waiting(tx, player)
    games = select(Game).where(Game.id.in_([ask.seat.game_id for ask in waiting]))
    tx.db.scalars(games.options(selectinload(Game.seats))).all()
    news = views.news_of_all(tx, [ask.seat for ask in waiting])
    return [_summary(tx, ask, news[ask.seat_id]) for ask in waiting]


def _summary(tx: Transaction, ask: Ask, news: list[Event]) -> Summary:
    seat = ask.seat
    game = views.of(seat.game, seat.player_id)
    return Summary(
        game=game,
        scene=replace(game.scene(news), viewer=seat.number),
        news=narration.tell(news, game.table, seat.number),
        time_left=urgency.time_left(ask, tx.now),
        notes=seat.notes,
    )
