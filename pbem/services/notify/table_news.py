"""Who hears of comings and goings at a table. Details hold ids, so an erased name stays erased."""

from pbem.services.base import outbox
from pbem.services.base.site import Transaction
from pbem.services.games import gathering
from pbem.store.games import Game, Invitation, Reaction
from pbem.store.mails import MailKind
from pbem.store.players import Player


def joined(tx: Transaction, game: Game, player: Player) -> None:
    """From the start on, the story in everybody's next mail tells it."""
    if game.host and game.state is None:
        outbox.post(tx, MailKind.TABLE, game.host, game=game, what="joined", who=player.id)


def said_no(tx: Transaction, invitation: Invitation, *, was_waiting: bool) -> None:
    """If this has started the game, the host's first mail of it says so."""
    game = invitation.game
    if game.host and invitation.reaction and not (was_waiting and game.state):
        what, late = invitation.reaction.value, not was_waiting
        outbox.post(
            tx, MailKind.TABLE, game.host, game=game, what=what, invitation=invitation.id, late=late
        )


def left(tx: Transaction, game: Game, player: Player, *, was_host: bool) -> None:
    """Guests hear of it only if it was the host, in whose name they were invited."""
    if game.state is None:
        for reader in filter(None, (seat.player for seat in game.people)):
            outbox.post(
                tx, MailKind.TABLE, reader, game=game, what="left", who=player.id, hosted=was_host
            )
    elif was_host and game.host and game.latecomers:  # Otherwise a host has nothing left to do.
        outbox.post(tx, MailKind.TABLE, game.host, game=game, what="hosting", late=True)
    for invitation in gathering.unanswered(game) if was_host else ():
        outbox.post(tx, MailKind.GUEST, invitation.player, game=game, what="new-host")


def withdraw(tx: Transaction, invitation: Invitation) -> None:
    _end(tx, invitation, Reaction.WITHDRAWN)


def turn_away(tx: Transaction, game: Game) -> None:
    """Once nobody can sit down, no invitation stays open."""
    if gathering.closed(game):
        for invitation in gathering.to_correct(game):
            invitation.due_at = None
        for invitation in gathering.unanswered(game):
            _end(tx, invitation, Reaction.LAPSED)


def _end(tx: Transaction, invitation: Invitation, how: Reaction) -> None:
    if invitation.reaction is None:
        outbox.post(tx, MailKind.GUEST, invitation.player, game=invitation.game, what=how.value)
    invitation.become(how)
