"""Keeps tournaments sound when an account goes or changes hands."""

from sqlalchemy import select, update

from pbem.services.base.site import Transaction
from pbem.services.tournaments import finding, telling, withdrawing
from pbem.store.columns import new_token
from pbem.store.mails import MailKind
from pbem.store.players import Player
from pbem.store.tournaments import Bulletin, Participant, Stage, Status, Tournament


def forget(tx: Transaction, player: Player) -> None:
    """Their results stay, without a name. What they organise runs on by itself."""
    withdrawing.leave_all(tx, player)
    for own in tx.db.scalars(select(Participant).filter_by(player_id=player.id)).all():
        own.player, own.label, own.token = None, "", new_token()
    organised = tx.db.scalars(select(Tournament.id).filter_by(organiser_id=player.id)).all()
    tx.db.execute(
        update(Participant).where(Participant.tournament_id.in_(organised)).values(label="")
    )
    written = Bulletin.tournament_id.in_(organised), Bulletin.text != ""
    tx.db.execute(update(Bulletin).where(*written).values(text="…"))
    tx.db.execute(update(Tournament).filter_by(organiser_id=player.id).values(organiser_id=None))


def hand_on(tx: Transaction, player: Player, heir: Player) -> None:
    """`heir` has turned out to be the same person. Where both play, the heir's part holds."""
    parts = select(Participant).filter_by(player_id=player.id).order_by(Participant.id)
    for own in tx.db.scalars(parts).all():
        tournament = own.tournament
        following = finding.next_season(tx, tournament)
        # The next season's divisions are drawn from this one's standings.
        if tournament.ended_at and not (following and following.stage is Stage.ENTERING):
            continue
        if tournament.organiser is player:
            tournament.organiser = heir
        other = finding.part_of(tx, tournament, heir.id)
        is_welcome = tournament.programs or not heir.program
        if _weight(own) > _weight(other) and (is_welcome or own.status is not Status.PLAYING):
            _exchange(tx, own, other, heir)
    withdrawing.leave_all(tx, player)


def _weight(part: Participant | None) -> tuple[bool, ...]:
    if part is None:
        return ()
    return part.status is Status.PLAYING, part.lot is not None, part.status is Status.INVITED


def _exchange(tx: Transaction, own: Participant, other: Participant | None, heir: Player) -> None:
    player, own.player = own.player, None  # No two rows may share a player, even for a moment.
    tx.db.flush()
    if other:
        other.player, other.token = player, new_token()
        tx.db.flush()
    own.player, own.token = heir, new_token()
    if own.status is Status.INVITED:
        telling.mail(tx, MailKind.ENTRY, [own])
