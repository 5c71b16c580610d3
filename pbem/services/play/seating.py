"""Sitting down at a table and getting up from it. Every `game` here is locked."""

from pbem.engine import game as rules
from pbem.engine.dice import seeded
from pbem.engine.errors import Untimely, UntimelyError
from pbem.engine.position import MAX_PLAYERS, MIN_PLAYERS
from pbem.engine.state import Phase
from pbem.i18n import _
from pbem.render.sentences import refusals
from pbem.search.computer import Level
from pbem.search.standing_orders import ClearingOrder, StandingOrders
from pbem.services.accounts import players
from pbem.services.archive import absences
from pbem.services.base import outbox
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import company, gathering, gathering_words, lookup, remarks
from pbem.services.notify import newcomers, notifications, table_news
from pbem.services.play import advancing, first_moves, pauses
from pbem.store.games import Absence, CallOff, Game, Reaction, Seat, Topic
from pbem.store.mails import MailKind
from pbem.store.players import Player

STAND_IN = Level.MEDIUM


def sit(tx: Transaction, game: Game, who: Player | Level) -> None:
    """Before the start or, if the game takes latecomers, at any time after it."""
    player, computer = (who, None) if isinstance(who, Player) else (None, who)
    if player and (seat := lookup.seat_of(game, player.id)):
        if seat.out:
            raise RefusedError(_("You have resigned from this game, and cannot join it again."))
        return
    if player and not game.tournament_id:  # There, the tournament's lock keeps them in place.
        players.hold(tx, player)
    require_room(game)
    # The site pairs the games that have no host, and has looked at the company by then.
    if player and game.host and (reason := company.why_not_seated(tx, game, player)):
        raise RefusedError(reason)
    taken = {seat.colour for seat in game.seats if not seat.out}
    # A colour that somebody has left behind is used last, to keep the story clear.
    used = {seat.colour for seat in game.seats}
    colour = min(set(range(MAX_PLAYERS)) - taken, key=lambda each: (each in used, each))
    orders = StandingOrders(ClearingOrder.SENSIBLE if player and game.hints else ClearingOrder.ASK)
    game.seats.append(
        Seat(number=len(game.seats), colour=colour, player=player, computer=computer, orders=orders)
    )
    tx.db.flush()  # Fills in the seat's defaults.
    if game.state:
        advancing.advance(tx, game, rules.join(game.state))
        if player:
            outbox.post(tx, MailKind.START, player, game=game, late=True, clearings=orders.clearing)
            pauses.ask_too(tx, game.seats[-1])
            newcomers.greet(tx, game, player)
        table_news.turn_away(tx, game)


def settle(tx: Transaction, game: Game, *, answered: bool) -> None:
    """Follows whatever may have changed what a table waits for."""
    if gathering.starts(game, answered=answered):
        start(tx, game)


def start(tx: Transaction, game: Game, *, beginner: int | None = None) -> None:
    """Unless a seat is named as the `beginner`, the dice decide."""
    if game.phase is not Phase.OPEN:
        return
    if len(game.seats) < MIN_PLAYERS:
        raise _refused(Untimely.TOO_FEW_PLAYERS)
    game.started_at, game.lapses_at = tx.now, None
    for seat in game.seats:
        if seat.player and not game.tournament_id:  # A round has one mail for all its games.
            order = seat.orders.clearing
            outbox.post(tx, MailKind.START, seat.player, game=game, late=False, clearings=order)
    opening = rules.start(len(game.seats), seeded(game.seed), game.rule_set, beginner=beginner)
    advancing.advance(tx, game, opening)
    for player in filter(None, (seat.player for seat in game.seats)):
        newcomers.greet(tx, game, player)
    table_news.turn_away(tx, game)


def resign(tx: Transaction, game: Game, player: Player) -> None:
    """Before the start, this simply gives the seat back."""
    seat = playing_seat(game, player)
    if first_moves.calls_off(tx, seat):
        return
    if game.state:
        take_out(tx, seat)
        return
    game.seats.remove(seat)
    for number, remaining in enumerate(game.seats):
        tx.db.flush()  # One at a time, since no two seats may share a number.
        remaining.number = number
    if invitation := gathering.invitation_of(game, player.id):
        invitation.become(Reaction.LEFT)
    _after_leaving(tx, game, seat, player)


def take_out(tx: Transaction, seat: Seat) -> None:
    """Resigns a seat of a running game, whoever plays it."""
    game = seat.game
    assert game.state
    advancing.advance(tx, game, rules.resign(game.state, seat.number, seeded(game.seed)))
    if seat.player:
        _after_leaving(tx, game, seat, seat.player)


def hand_over(tx: Transaction, seat: Seat, computer: Level | None) -> None:
    """Lets the computer play a seat or, with None, takes it back."""
    require_running(seat)
    if computer and seat.game.people == [seat] and not seat.game.tournament_id:
        raise RefusedError(_("You are the last person at this table. To end the game, resign."))
    _set_computer(tx, seat, computer)


def hand_over_own(tx: Transaction, seat: Seat, computer: Level | None) -> None:
    """By its player's wish."""
    if computer and seat.game.tournament_id:
        raise RefusedError(_("In a tournament, the computer cannot play for you."))
    hand_over(tx, seat, computer)


def vacate(tx: Transaction, seat: Seat) -> None:
    """For a player who has stopped moving, as the game was set up."""
    game, player = seat.game, seat.player
    assert player
    if game.phase is not Phase.OVER:
        absences.note(tx, seat)
        if game.absence is Absence.RESIGN:
            resign(tx, game, player)
        else:
            _set_computer(tx, seat, STAND_IN)
    if game.ended_at is None:  # Otherwise the closing mail says it all.
        outbox.post(tx, MailKind.NEWS, player, game=game, what=f"absent-{game.absence}")


def stand_in(tx: Transaction, seat: Seat) -> None:
    """For a player whom mail does not reach, while others play on."""
    absences.note(tx, seat)
    hand_over(tx, seat, STAND_IN)


def playing_seat(game: Game, player: Player) -> Seat:
    seat = lookup.seat_of(game, player.id)
    require_unfinished(game)
    if seat is None or seat.out:
        raise _refused(Untimely.NOT_PLAYING)
    require_own(seat)
    return seat


def require_own(seat: Seat) -> None:
    if seat.unseated:
        raise RefusedError(_("The organiser has given your place to another player."))


def require_running(seat: Seat) -> None:
    """Refuses unless the seat's player is still in a game that has started."""
    assert seat.player
    playing_seat(seat.game, seat.player)
    if seat.game.phase is Phase.OPEN:
        raise RefusedError(_("The game has not started yet."))


def require_room(game: Game) -> None:
    if closed := gathering.closed(game):
        raise RefusedError(gathering_words.why_closed(closed))


def require_unfinished(game: Game) -> None:
    if game.phase is Phase.OVER:
        raise _refused(Untimely.GAME_OVER)


def _set_computer(tx: Transaction, seat: Seat, computer: Level | None) -> None:
    if computer is seat.computer or (computer and first_moves.calls_off(tx, seat)):
        return
    changed = (seat.computer is None) != (computer is None)
    seat.computer, seat.timeouts, seat.orders = computer, 0, seat.orders.holding(0)
    if changed:
        remarks.note(tx, seat, Topic.HANDED_OVER if computer else Topic.CAME_BACK)
        if ask := seat.open_ask:
            ask.drop_proposal()
            notifications.announce(tx, ask)
        assert seat.player
        if computer:
            _after_leaving(tx, seat.game, seat, seat.player)
        else:
            seat.abandoned_at = seat.absent_since = None
            pauses.ask_too(tx, seat)


def _after_leaving(tx: Transaction, game: Game, seat: Seat, player: Player) -> None:
    if game.phase is Phase.OVER:
        return
    remaining = [each.player for each in game.people if each.player]
    if not remaining and not game.tournament_id:  # There, computers play on for the points.
        advancing.close(tx, game, CallOff.DESERTED)
        return
    was_host = game.is_hosted_by(player.id)
    if was_host:
        game.host = remaining[0]
    table_news.left(tx, game, player, was_host=was_host)
    if game.state:
        pauses.go_on_without(tx, seat)


def _refused(cause: Untimely) -> RefusedError:
    return RefusedError(refusals.explain(UntimelyError(cause)))
