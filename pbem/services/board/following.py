"""Following a game from a page that stays open."""

from dataclasses import replace
from zlib import crc32

from pbem.services.base.site import Transaction
from pbem.services.board import playback
from pbem.services.board.playback import Playback
from pbem.services.games import log, lookup, views
from pbem.services.games.views import GameView

# A tab that was hidden for a week catches up with the last round, not with the whole game.
_MOST_ENTRIES = 40


def version(game: GameView) -> str:
    """Changes with whatever an open page should show anew, and is the same in every language."""
    seats = [(seat.player_id, seat.computer, seat.wants_pause) for seat in game.seats]
    shown = (game.phase, game.state, seats, game.rematch_id, game.paused, game.spoken)
    table = (game.waiting, game.host_id, game.latecomers)
    return f"{crc32(repr((shown, table)).encode()):08x}"


def pulse(tx: Transaction, game_id: int, viewer_id: int | None) -> str:
    return version(views.of(lookup.visible(tx, game_id, viewer_id)))


def playback_after(
    tx: Transaction, game_id: int, viewer_id: int | None, after: int | None, marked: int | None
) -> tuple[Playback, int]:
    """What followed log entry `after`, and the entry with which it ends. None means from now on.

    The pieces of the seat `marked` are shown as the viewer's own.
    """
    game = lookup.started(tx, game_id, viewer_id)
    length = game.log_length
    after = length if after is None else min(max(after, length - _MOST_ENTRIES, 0), length)
    happened = log.read(tx, game, after=after)
    scene = views.of(game).scene(happened or views.last_move(tx, game))
    return playback.leading_to(replace(scene, viewer=marked), happened), length
