"""A player's round through the games that wait for them.

Each game has one turn in it, so that one which waits again at once cannot keep the others back.
A round is a value, which the player's browser keeps.
"""

from dataclasses import dataclass, replace
from datetime import timedelta

from pbem.engine.moves import KEEP
from pbem.i18n import _
from pbem.render.sentences import narration
from pbem.services.base.site import Transaction
from pbem.services.games import log, urgency, views
from pbem.services.games.views import GameView
from pbem.store.games import Ask
from pbem.store.players import Player

FORGOTTEN_AFTER = timedelta(minutes=30)

# Skipped once, a game comes round again. Whoever skips it then too wants to be left alone with it.
_MOST_SKIPS = 2
# A cookie holds 4 KB.
_MOST_REMEMBERED = 200


@dataclass(frozen=True, slots=True)
class Round:
    played: tuple[int, ...] = ()
    skipped: tuple[int, ...] = ()
    """The ids of games, once for each time."""
    last_ask: int | None = None
    done: bool = False


@dataclass(frozen=True, slots=True)
class LastMove:
    game: GameView
    told: str


def ahead(tx: Transaction, player: Player, so_far: Round) -> list[Ask]:
    """What is left of the round: by urgency, and then what was skipped, in that order."""
    so_far = _going_on(so_far)
    turn = {game_id: number for number, game_id in enumerate(so_far.skipped, 1)}
    left = (
        ask
        for ask in urgency.waiting(tx, player)
        if ask.seat.game_id not in so_far.played
        and so_far.skipped.count(ask.seat.game_id) < _MOST_SKIPS
    )
    return sorted(left, key=lambda ask: turn.get(ask.seat.game_id, 0))


def after_move(tx: Transaction, player: Player, so_far: Round, ask: Ask) -> Round:
    so_far, game_id = _going_on(so_far), ask.seat.game_id
    played = (*_without(so_far.played, game_id), game_id)[-_MOST_REMEMBERED:]
    now = Round(played, _without(so_far.skipped, game_id), ask.id)
    return replace(now, done=not ahead(tx, player, now))


def after_skip(tx: Transaction, player: Player, so_far: Round, game_id: int) -> Round:
    so_far = _going_on(so_far)
    now = replace(so_far, skipped=(*so_far.skipped, game_id)[-_MOST_REMEMBERED:])
    if any(ask.seat.game_id != game_id for ask in ahead(tx, player, now)):
        return now
    # There are no others to come after.
    return replace(now, skipped=(*now.skipped, game_id), done=True)


def last_move(tx: Transaction, player: Player, so_far: Round) -> LastMove | None:
    ask = tx.db.get(Ask, so_far.last_ask) if so_far.last_ask else None
    if ask is None or ask.seat.player_id != player.id:
        return None
    seat = ask.seat
    game = views.of(seat.game, player.id)
    if ask.clearing:
        stays = ask.answer == str(KEEP)
        return LastMove(game, _("Your pieces stay.") if stays else _("You have sent pieces home."))
    own_move = log.read(tx, seat.game, after=seat.news_after - 1)[:1]
    lines = narration.tell(own_move, game.table, reader=seat.number)
    return LastMove(game, "".join(line.text for line in lines))


def _going_on(so_far: Round) -> Round:
    """After one round comes the next, which still leaves out what was put aside."""
    return replace(so_far, played=(), done=False) if so_far.done else so_far


def _without(game_ids: tuple[int, ...], game_id: int) -> tuple[int, ...]:
    return tuple(each for each in game_ids if each != game_id)
