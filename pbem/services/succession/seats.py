"""Passes seats to another account, with their pieces, cards and open decisions."""

from sqlalchemy import select

from pbem.i18n import _
from pbem.search.standing_orders import StandingOrders
from pbem.services.accounts import players
from pbem.services.base import outbox
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import company, lookup
from pbem.services.lobby import leaving, mailed_links
from pbem.services.notify import newcomers, notifications
from pbem.services.play import pauses, seating
from pbem.services.tournaments import upkeep
from pbem.services.waiting_room import entries
from pbem.store.columns import new_token
from pbem.store.games import Ask, Game, Seat
from pbem.store.mails import Fate, MailKind, Outgoing
from pbem.store.players import Player


def give(tx: Transaction, seat: Seat, heir: Player) -> None:
    """One seat. Both players and then the game are locked. Its mailed links stop working."""
    game, player = seat.game, seat.player
    assert player
    if lookup.seat_of(game, heir.id):
        raise RefusedError(
            _("%(who)s has a seat in game %(number)s already.", who=heir.address, number=game.id)
        )
    _cut_off(tx, seat, player)
    seat.player = heir
    company.pass_on(tx, game, player, heir)
    if game.host is player:
        game.host = heir
    if seat.open_ask:
        notifications.announce(tx, seat.open_ask)


def give_to_computer(tx: Transaction, seat: Seat) -> None:
    """For good, as if it had sat there from the start. The game is locked."""
    assert seat.player
    _cut_off(tx, seat, seat.player)
    seat.player, seat.computer, seat.orders = None, seating.STAND_IN, StandingOrders()
    seat.abandoned_at = seat.absent_since = None
    if seat.open_ask:
        notifications.announce(tx, seat.open_ask)
    pauses.go_on_without(tx, seat)


def give_all(tx: Transaction, player: Player, heir: Player) -> None:
    """Those in unfinished games, with the places in tournaments and in the waiting room."""
    for each in player, heir:
        players.lock(tx, each)
    players.require_unblocked(heir)
    entries.pass_on(tx, player, heir)
    mailed_links.revoke(tx, player)
    for game in leaving.unfinished_games(tx, player):
        seat = lookup.seat_of(game, player.id)
        assert seat
        give(tx, seat, heir)
    upkeep.hand_on(tx, player, heir)
    _drop_unsent(tx, player)


def tell_start(tx: Transaction, game: Game, player: Player, *, late: bool) -> None:
    """For whoever has missed that mail: it holds the value against which dice can be checked."""
    if game.state and game.ended_at is None:
        outbox.post(tx, MailKind.START, player, game=game, late=late)
        newcomers.greet(tx, game, player, again=True)


def _cut_off(tx: Transaction, seat: Seat, player: Player) -> None:
    for ask in tx.db.scalars(select(Ask).filter_by(seat_id=seat.id)):
        ask.token = new_token()
        ask.drop_proposal()
    _drop_unsent(tx, player, game_id=seat.game_id)


def _drop_unsent(tx: Transaction, player: Player, **which: int) -> None:
    """They would bring the seats' new links to the old address."""
    unsent = select(Outgoing).filter_by(player_id=player.id, fate=None, **which)
    for mail in tx.db.scalars(unsent):
        mail.fate, mail.due_at, mail.reason = Fate.DROPPED, None, "readdressed"
