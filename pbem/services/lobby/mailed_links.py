"""Replacing and re-sending the links that a player was mailed."""

from sqlalchemy import delete, select, update

from pbem.engine.state import Phase
from pbem.i18n import _
from pbem.services.accounts import api_keys
from pbem.services.base import limits, outbox
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.games import asks, log
from pbem.services.lobby import leaving
from pbem.services.notify import by_mail, devices
from pbem.store.columns import new_token
from pbem.store.games import Ask, Game, Invitation, Seat
from pbem.store.mails import MailKind, Outgoing, ReplyKey
from pbem.store.players import Confirmation, Intent, Player
from pbem.store.tournaments import Participant, Status


def send_current(tx: Transaction, token: str) -> None:
    """For the holder of a spent link. It goes to the stored address, whoever they are."""
    seat = asks.by_token(tx, token).seat
    current = seat.open_ask
    if current is None or seat.computer:
        raise RefusedError(_("The game is not waiting for this seat, so there is no newer link."))
    if not limits.LINKS_FOR_SEAT.allows(tx, seat.id):
        raise TooOftenError(_("The link was sent several times just now. Please check your mail."))
    by_mail.send_now(tx, current)


def lock_games(tx: Transaction, player: Player) -> None:
    """Before their asks or their address change, or a move in one of them could deadlock."""
    leaving.lock_tournaments(tx, player)
    seated = select(Game.id).join(Seat).where(Seat.player_id == player.id, Game.phase != Phase.OVER)
    log.lock_all(tx, tx.db.scalars(seated))


def revoke(tx: Transaction, player: Player, *, but_device: str | None = None) -> None:
    """Makes every mailed link and every signed-in browser useless, and mails what is open anew."""
    lock_games(tx, player)
    player.session_token, player.unsubscribe_token = new_token(), new_token()
    api_keys.revoke_all(tx, player)
    devices.keep_only(player, [each for each in player.devices if each.token == but_device])
    tx.db.execute(update(Confirmation).where(Confirmation.player_id == player.id).values(used=True))
    questions = select(Confirmation).filter_by(player_id=player.id, intent=Intent.COMMAND)
    for question in tx.db.scalars(questions):
        question.token = new_token()  # A used one still says who is writing.
    for ask in tx.db.scalars(select(Ask).join(Seat).where(Seat.player_id == player.id)):
        ask.token = new_token()
        ask.drop_proposal()
    # Locked, so that no purge moves an old key to the reply keys behind our back.
    for mail in tx.db.scalars(select(Outgoing).filter_by(player_id=player.id).with_for_update()):
        mail.key = new_token()  # It is the reply address of a mail that asks nothing.
    tx.db.execute(delete(ReplyKey).filter_by(player_id=player.id))
    by_mail.send_waiting(tx, player)
    for invitation in tx.db.scalars(select(Invitation).where(Invitation.player_id == player.id)):
        invitation.token = new_token()
        if invitation.reaction is None:
            outbox.post(tx, MailKind.INVITATION, player, game=invitation.game)
    for own in tx.db.scalars(select(Participant).filter_by(player_id=player.id)).all():
        own.token = new_token()
        if own.status is Status.INVITED:
            outbox.post(tx, MailKind.ENTRY, player, tournament=own.tournament_id)
