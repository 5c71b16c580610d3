"""How people come to a table: by invitation, by the shared link, or from the lobby."""

from pbem.i18n import _
from pbem.services.accounts import players
from pbem.services.base.errors import NotFoundError, RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import gathering, log, lookup
from pbem.services.notify import table_news
from pbem.services.play import answers, seating
from pbem.store.games import Access, Game, Invitation, Reaction
from pbem.store.players import Player


def accept(
    tx: Transaction, invitation: Invitation, name: str | None = None, time_zone: str = ""
) -> None:
    """Also after a no, as long as a seat can be had."""
    players.lock(tx, invitation.player)
    game = log.lock(tx, invitation.game_id)
    if invitation.reaction is Reaction.WITHDRAWN:
        raise NotFoundError(_("The host has withdrawn this invitation."))
    players.welcome(invitation.player, name, time_zone)
    arrive(tx, game, invitation.player)


def decline(tx: Transaction, invitation: Invitation) -> None:
    game = log.lock(tx, invitation.game_id)
    seat = lookup.seat_of(game, invitation.player_id)
    if seat and not seat.out and not game.ended_at:
        raise RefusedError(_("You have joined this game already. To leave it, resign."))
    if invitation.reaction in (None, Reaction.UNDELIVERED):
        answers.say_no(tx, invitation, Reaction.DECLINED)


def join_open(tx: Transaction, game_id: int, player: Player) -> None:
    lookup.visible(tx, game_id, player.id)
    players.lock(tx, player)
    game = log.lock(tx, game_id)
    if game.access is not Access.OPEN and not is_invited(game, player.id):
        raise RefusedError(_("This game is by invitation. Ask its host for one."))
    arrive(tx, game, player)


def join_shared(tx: Transaction, token: str, player: Player) -> Game:
    players.lock(tx, player)
    log.lock(tx, lookup.by_share_token(tx, token).id)
    game = lookup.by_share_token(tx, token)  # It may have been revoked while we waited.
    arrive(tx, game, player)
    return game


def is_invited(game: Game, player_id: int | None) -> bool:
    invitation = gathering.invitation_of(game, player_id)
    return invitation is not None and invitation.reaction is not Reaction.WITHDRAWN


def arrive(tx: Transaction, game: Game, player: Player) -> None:
    """The player and the game are locked. Coming twice changes nothing."""
    seat = lookup.seat_of(game, player.id)
    if seat and not seat.out:
        return
    answered = is_invited(game, player.id)
    if invitation := gathering.invitation_of(game, player.id):
        invitation.become(Reaction.ACCEPTED)
    seating.sit(tx, game, player)
    seating.settle(tx, game, answered=answered)
    table_news.joined(tx, game, player)
