"""What the archive keeps of a review: its players' figures, and the keys that sort the game."""

from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import selectinload

from pbem.engine.events import Ending
from pbem.search.review import summary
from pbem.search.review.findings import Findings
from pbem.services.base.site import Transaction
from pbem.services.games import lookup, views, visibility
from pbem.services.games.views import GameView
from pbem.store import locks
from pbem.store.archive import Profile, Tag
from pbem.store.games import Game, Seat
from pbem.store.reviews import Score

LATEST = 20
PER_MILLE = 1000


@dataclass(frozen=True, slots=True)
class Form:
    """Over a player's latest public games that have a review."""

    games: int
    accuracy: float
    luck: float
    """In the average game."""
    has_puzzles: bool


def enter(tx: Transaction, game_id: int, findings: Findings) -> None:
    """Replaces what an earlier review has left."""
    # Before the seats are read, since a player may be deleting their account.
    locks.take(tx.db.connection(), locks.Lock.ARCHIVE)
    game = lookup.unchecked(tx, game_id)
    assert game.state and game.state.end
    seated = select(Seat.number, Profile.player_id).filter_by(game_id=game_id, inherited=False)
    for number, player_id in tx.db.execute(
        seated.join(Profile, Profile.player_id == Seat.player_id)
    ).all():
        own = summary.tally(findings, number)
        if own.moves:
            score = Score(player_id=player_id, game_id=game_id, puzzles=list(own.puzzles))
            score.private = not visibility.is_public(game.access)
            score.moves, score.sound, score.luck = own.moves, own.sound, own.luck
            tx.db.merge(score)
    end = game.state.end
    if end.ending is Ending.CARDS and end.winner is not None:
        keys = {
            "gap": round(PER_MILLE * summary.gap(findings, end.winner)),
            "comeback": round(PER_MILLE * summary.comeback(findings, end.winner)),
        }
        tx.db.execute(update(Tag).filter_by(game_id=game_id).values(keys))


def form(tx: Transaction, player_id: int) -> Form | None:
    public = select(Score).filter_by(player_id=player_id, private=False)
    scores = tx.db.scalars(public.order_by(Score.game_id.desc()).limit(LATEST)).all()
    if not scores:
        return None
    accuracy = sum(each.sound for each in scores) / sum(each.moves for each in scores)
    luck = sum(each.luck for each in scores) / len(scores)
    return Form(len(scores), accuracy, luck, any(each.puzzles for each in scores))


def puzzles(tx: Transaction, player_id: int) -> list[tuple[GameView, list[int]]]:
    """For the player alone: those of their latest games in which they erred, with the turns."""
    own = select(Game, Score.puzzles).join(Score).where(Score.player_id == player_id)
    own = own.options(selectinload(Game.seats))
    latest = tx.db.execute(own.order_by(Score.game_id.desc()).limit(LATEST))
    return [(views.of(game), turns) for game, turns in latest if turns]
