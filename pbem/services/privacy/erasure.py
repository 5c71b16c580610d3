"""Deleting an account. The others keep their games, with that seat made anonymous."""

from collections.abc import Collection

from sqlalchemy import ColumnDefault, delete, or_, select, update

from pbem.engine.state import Phase
from pbem.services.accounts import api_keys, players
from pbem.services.archive import filing
from pbem.services.base import submissions
from pbem.services.base.site import Transaction
from pbem.services.games import remarks
from pbem.services.lobby import leaving
from pbem.services.play import seating
from pbem.services.privacy import erasure_mail
from pbem.services.replay import animations
from pbem.services.tournaments import upkeep
from pbem.store.columns import Base, new_token
from pbem.store.games import Ask, Consent, Invitation, Remark, Seat
from pbem.store.lessons import Lesson
from pbem.store.mails import Call, ReplyKey
from pbem.store.operating import Operator, OperatorAct, Report
from pbem.store.players import Confirmation, MailStop, Player, Tally
from pbem.store.records import Import
from pbem.store.waiting_room import RoomEntry


def delete_account(tx: Transaction, player: Player) -> None:
    players.lock(tx, player)
    players.require_unblocked(player)  # Deleting would free the address.
    leaving.leave_tables(tx, player, lambda seat: seating.resign(tx, seat.game, player))
    upkeep.forget(tx, player)
    own_seats = select(Seat.id).filter_by(player_id=player.id)
    _drop_talk(tx, player)
    _leave_the_operators_log(tx, player)
    filing.forget(tx, player)
    animations.forget(tx, player.id)
    erasure_mail.erase(tx, player)
    _drop_invitations(tx, player)
    _drop_tallies(tx, player)
    submissions.forget_address(tx, player.address)
    api_keys.revoke_all(tx, player)
    player.devices = []
    for party in (Consent.player_id, Consent.program_id):
        tx.db.execute(delete(Consent).where(party == player.id))
    for table in (Call, Confirmation, Import, Lesson, ReplyKey, RoomEntry):
        tx.db.execute(delete(table).filter_by(player_id=player.id))

    for ask in tx.db.scalars(select(Ask).where(Ask.seat_id.in_(own_seats))).all():
        ask.token = new_token()
    for seat in tx.db.scalars(select(Seat).filter_by(player_id=player.id)).all():
        for_heir = ("computer", "unseated") if seat.unseated and not seat.game.ended_at else ()
        _reset(seat, keep={"news_after", *for_heir})
        seat.player = None
    # Games name their host, so the row stays, under an address that is none.
    _reset(player)
    player.address, player.name = f"deleted-{player.id}", ""
    player.created_at, player.invitations, player.mail_stop = tx.now, False, MailStop.UNSUBSCRIBED


def _drop_talk(tx: Transaction, player: Player) -> None:
    on_them = Report.remark_id.in_(select(Remark.id).where(remarks.made_by(player)))
    tx.db.execute(delete(Report).where(on_them | (Report.player_id == player.id)))
    tx.db.execute(delete(Remark).where(remarks.made_by(player)))


def _leave_the_operators_log(tx: Transaction, player: Player) -> None:
    """The acts stay. Only the correction of an address has spelt it out."""
    about = (OperatorAct.player_id == player.id) | (OperatorAct.heir_id == player.id)
    tx.db.execute(update(OperatorAct).where(about).values(details=""))
    tx.db.execute(delete(Operator).filter_by(address=player.address))


def _drop_invitations(tx: Transaction, player: Player) -> None:
    tx.db.execute(delete(Invitation).filter_by(player_id=player.id))
    for invitation in tx.db.scalars(select(Invitation).filter_by(inviter_id=player.id)).all():
        if invitation.game.host and invitation.game.phase is not Phase.OVER:
            invitation.inviter, invitation.label = invitation.game.host, ""
        else:
            tx.db.delete(invitation)


def _drop_tallies(tx: Transaction, player: Player) -> None:
    """A subject does not say what its number counts, so a seat of that number starts anew too."""
    tx.db.execute(
        delete(Tally).where(
            or_(
                Tally.subject.endswith(f":{player.address}", autoescape=True),
                (Tally.subject + ":").contains(f":{player.id}:"),
            )
        )
    )


def _reset(row: Base, keep: Collection[str] = ()) -> None:
    """Each column that can goes back to its default, which for a token is a new one."""
    for column in row.__table__.c:
        default = getattr(column, "default", None)
        if column.key in keep:
            continue
        if isinstance(default, ColumnDefault):
            setattr(row, column.key, default.arg(None) if default.is_callable else default.arg)
        elif getattr(column, "nullable", False):
            setattr(row, column.key, None)
