"""A seat goes to another person. They get its pieces and cards, and nothing that was private."""

from pbem import i18n
from pbem.i18n import _
from pbem.search.standing_orders import ClearingOrder, StandingOrders
from pbem.services.accounts import players
from pbem.services.base import outbox
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import company, gathering, log, lookup, remarks, views
from pbem.services.notify import by_push
from pbem.services.play import pauses
from pbem.services.succession import seats
from pbem.store.games import Game, Reaction, Seat, Topic
from pbem.store.mails import MailKind
from pbem.store.players import Player


def why_not(game: Game) -> str | None:
    if game.ended_at:
        return _("Game %(number)s is over already.", number=game.id)
    if game.state is None:
        return _("The game has not started yet, so its host can still invite somebody else.")
    if game.tournament_id:
        return _("In a tournament, it is the organiser who replaces a player.")
    return None


def hand_on(tx: Transaction, game_id: int, former: Player, heir: Player) -> None:
    for each in sorted({former, heir}, key=lambda player: player.id):
        players.lock(tx, each)
    game = log.lock(tx, lookup.unchecked(tx, game_id).id)
    seat = lookup.seat_of(game, former.id)
    if reason := why_not(game):
        raise RefusedError(reason)
    if seat is None or seat.out:
        raise RefusedError(_("%(address)s is not playing in this game.", address=former.address))
    if heir.blocked:
        raise RefusedError(_("%(address)s is blocked.", address=heir.address))

    if heir.mail_stop and not by_push.reaches(heir):  # Their clock would run all the same.
        raise RefusedError(
            _("%(address)s takes no mail, and would not learn of the seat.", address=heir.address)
        )
    heir.confirmed = True  # The operator vouches for them.
    was_for_pause = seat.wants_pause
    _clear(seat)
    remarks.leave_with(tx, seat, former)
    seats.tell_start(tx, game, heir, late=True)
    seats.give(tx, seat, heir)
    company.allow_all(tx, game, [each.player for each in game.people if each.player])
    for player, reaction in (former, Reaction.WITHDRAWN), (heir, Reaction.ACCEPTED):
        if invitation := gathering.invitation_of(game, player.id):
            invitation.become(reaction)
    remarks.note(tx, seat, Topic.SEAT_GIVEN)
    if was_for_pause:
        pauses.go_on_without(tx, seat)
    pauses.ask_too(tx, seat)
    _tell_former(tx, game, former)


def _clear(seat: Seat) -> None:
    seat.notes, seat.title, seat.muted, seat.timeouts = "", "", [], 0
    seat.orders = StandingOrders(ClearingOrder.SENSIBLE if seat.game.hints else ClearingOrder.ASK)
    seat.computer = seat.moved_at = seat.abandoned_at = seat.absent_since = None
    seat.inherited = True
    for other in seat.game.seats:
        other.muted = [number for number in other.muted if number != seat.number]


def _tell_former(tx: Transaction, game: Game, former: Player) -> None:
    """The mail does not belong to the game, which they may no longer be allowed to see."""
    with i18n.speaking(former.language):
        text = _(
            "The operator of this site has given your seat in “%(title)s” to somebody else.",
            title=views.of(game).written().title,
        )
        headline = _("Your seat has been handed on")
    outbox.post(tx, MailKind.NOTICE, former, headline=headline, text=text, awaited="")
