"""An account declares itself a program, or takes that back."""

from sqlalchemy import exists, select

from pbem.engine.state import Phase
from pbem.i18n import _, isolated
from pbem.services.accounts import players
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import company, gathering, log, lookup
from pbem.services.lobby import joining, leaving
from pbem.services.notify import by_mail
from pbem.services.play import seating
from pbem.store.games import Game, Seat
from pbem.store.players import Player
from pbem.store.tournaments import Participant, Status, Tournament


def declare(tx: Transaction, player: Player) -> None:
    """Running games go on: their players are better off knowing whom they are up against."""
    players.lock(tx, player)
    if not player.program:
        _require_welcome_in_tournaments(tx, player)
        player.program, player.program_since = True, tx.now
        _leave_where_unwelcome(tx, player)
        # Starts the clocks that wait for a mail. Quiet hours would hold the webhook back.
        by_mail.choose(tx, player, player.notify, player.digest_hour, quiet=(0, 0))


def take_back(tx: Transaction, player: Player) -> None:
    players.lock(tx, player)
    if not player.program:
        return
    if not may_take_back(tx, player):
        raise RefusedError(_("This account has played as a program, so it stays one."))
    player.program, player.program_since = False, None
    _leave_where_unwelcome(tx, player)


def may_take_back(tx: Transaction, player: Player) -> bool:
    """Later, a program's games and rating would pass for a person's."""
    since = player.program_since or player.created_at
    played = Game.started_at.is_not(None), Game.ended_at.is_(None) | (Game.ended_at > since)
    own = Seat.game_id == Game.id, Seat.player_id == player.id
    return not tx.db.scalar(select(exists().where(*own, *played)))


def _require_welcome_in_tournaments(tx: Transaction, player: Player) -> None:
    """Their coming rounds would pair them with people who have agreed to no program."""
    own = select(Tournament.title).join(Participant).filter_by(player_id=player.id)
    plays = Participant.status == Status.PLAYING, Tournament.ended_at.is_(None)
    if title := tx.db.scalar(own.where(*plays, ~Tournament.programs)):
        raise RefusedError(
            _(
                "You play in “%(title)s”, which takes no programs. Please leave it first.",
                title=isolated(title),
            )
        )


def _leave_where_unwelcome(tx: Transaction, player: Player) -> None:
    """Gives up seats at tables that have not started, and declines invitations."""
    concerned = {game.id for game in leaving.unfinished_games(tx, player)}
    concerned |= {invitation.game_id for invitation in lookup.invitations(tx, player)}
    for game in [log.lock(tx, game_id) for game_id in sorted(concerned)]:
        if game.phase is Phase.OVER or company.fits(tx, game, player):
            continue
        if lookup.seat_of(game, player.id):
            if game.phase is Phase.OPEN:
                seating.resign(tx, game, player)
        elif invitation := gathering.invitation_of(game, player.id):
            joining.decline(tx, invitation)
