"""Sitting down at a table and getting up from it. Every `game` here is locked."""

from pbem.engine import game as rules
from pbem.engine.dice import seeded
from pbem.engine.errors import Untimely, UntimelyError
from pbem.engine.position import MAX_PLAYERS, MIN_PLAYERS
from pbem.engine.state import Phase
from pbem.i18n import _
from pbem.render import refusals
from pbem.search.computer import Level
from pbem.services import asks, games, log, outbox
from pbem.services.errors import RefusedError
from pbem.services.site import Transaction
from pbem.store.games import Game, Seat
from pbem.store.mails import Kind
from pbem.store.players import Player


def sit(tx: Transaction, game: Game, who: Player | Level) -> None:
    """Before the start or, as a latecomer, at any time after it."""
    player, computer = (who, None) if isinstance(who, Player) else (None, who)
    if player and (seat := games.seat_of(game, player.id)):
        if seat.out:
            raise RefusedError(_("You have resigned from this game, and cannot join it again."))
        return
    taken = {seat.colour for seat in game.seats if not seat.out}
    require_unfinished(game)
    if len(taken) >= MAX_PLAYERS:
        raise _refused(Untimely.TABLE_FULL)
    # A colour that somebody has left behind is used last, to keep the story clear.
    used = {seat.colour for seat in game.seats}
    colour = min(set(range(MAX_PLAYERS)) - taken, key=lambda each: (each in used, each))
    game.seats.append(Seat(number=len(game.seats), colour=colour, player=player, computer=computer))
    if game.state:
        log.append(tx, game, rules.join(game.state))
        if player:
            outbox.post(tx, Kind.START, player, game=game, late=True)
    tx.db.flush()


def start(tx: Transaction, game: Game) -> None:
    if game.phase is not Phase.OPEN:
        return
    if len(game.seats) < MIN_PLAYERS:
        raise _refused(Untimely.TOO_FEW_PLAYERS)
    game.started_at = tx.now
    for seat in game.seats:
        if seat.player:
            outbox.post(tx, Kind.START, seat.player, game=game, late=False)
    log.append(tx, game, rules.start(len(game.seats), seeded(game.seed)))


def resign(tx: Transaction, game: Game, player: Player) -> None:
    """Before the start, this simply gives the seat back."""
    seat = playing_seat(game, player)
    if game.state:
        log.append(tx, game, rules.resign(game.state, seat.number, seeded(game.seed)))
    else:
        game.seats.remove(seat)
        for number, remaining in enumerate(game.seats):
            tx.db.flush()  # One at a time, since no two seats may share a number.
            remaining.number = number
    _after_leaving(tx, game)


def hand_over(tx: Transaction, game: Game, player: Player, computer: Level | None) -> None:
    """Lets the computer play a seat or, with None, takes it back."""
    seat = playing_seat(game, player)
    if game.phase is Phase.OPEN:
        raise RefusedError(_("The game has not started yet."))
    if computer and people(game) == [seat]:
        raise RefusedError(_("You are the last person at this table. To end the game, resign."))
    changed = (seat.computer is None) != (computer is None)
    seat.computer = computer
    if changed and (ask := asks.open_for(tx, seat)):
        asks.announce(tx, ask)
    _after_leaving(tx, game)


def playing_seat(game: Game, player: Player) -> Seat:
    seat = games.seat_of(game, player.id)
    require_unfinished(game)
    if seat is None or seat.out:
        raise _refused(Untimely.NOT_PLAYING)
    return seat


def people(game: Game) -> list[Seat]:
    return [seat for seat in game.seats if not seat.computer and not seat.out]


def require_unfinished(game: Game) -> None:
    if game.phase is Phase.OVER:
        raise _refused(Untimely.GAME_OVER)


def _after_leaving(tx: Transaction, game: Game) -> None:
    if game.phase is Phase.OVER:
        return
    remaining = [seat.player_id for seat in people(game) if seat.player_id]
    if remaining:
        game.host_id = game.host_id if game.host_id in remaining else remaining[0]
    elif game.state:
        log.append(tx, game, rules.close(game.state))
    else:
        game.phase, game.ended_at = Phase.OVER, tx.now


def _refused(cause: Untimely) -> RefusedError:
    return RefusedError(refusals.explain(UntimelyError(cause)))
