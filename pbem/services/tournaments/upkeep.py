"""Keeps tournaments sound when an account goes or changes hands, or a backup comes back."""

from datetime import timedelta
from math import ceil

from sqlalchemy import select, update

from pbem.services.base import checkups
from pbem.services.base.site import Transaction
from pbem.services.tournaments import days, finding, games, telling, withdrawing
from pbem.store.columns import new_token
from pbem.store.players import Player
from pbem.store.tournaments import Act, Bulletin, Participant, Stage, Tournament


def forget(tx: Transaction, player: Player) -> None:
    """Their results stay, without a name. What they organise runs on by itself."""
    withdrawing.leave_all(tx, player)
    for own in tx.db.scalars(select(Participant).filter_by(player_id=player.id)).all():
        own.player, own.label, own.token = None, "", new_token()
    organised = tx.db.scalars(select(Tournament.id).filter_by(organiser_id=player.id)).all()
    tx.db.execute(
        update(Participant).where(Participant.tournament_id.in_(organised)).values(label="")
    )
    tx.db.execute(update(Bulletin).where(Bulletin.tournament_id.in_(organised)).values(text="…"))
    tx.db.execute(update(Tournament).filter_by(organiser_id=player.id).values(organiser_id=None))


def hand_on(tx: Transaction, player: Player, heir: Player) -> None:
    """`heir` has turned out to be the same person. Where both take part, the heir's part holds."""
    for own in finding.current(tx, player.id):
        tournament = own.tournament
        if not finding.part_of(tx, tournament, heir.id):
            own.player, own.token = heir, new_token()
        if tournament.organiser is player:
            tournament.organiser = heir
    withdrawing.leave_all(tx, player)


def give_back(tx: Transaction, lost: timedelta) -> None:
    """After a restore, in whole days: nobody could know that this time would not count."""
    whole_days = max(ceil(lost / timedelta(days=1)), 1)
    unfinished = select(Tournament).where(Tournament.stage.in_((Stage.ENTERING, Stage.RUNNING)))
    for tournament in tx.db.scalars(unfinished).all():
        if tournament.round_ends_at:
            until = days.after(tournament, tournament.round_ends_at, whole_days)
            games.move_end(tx, tournament, until)
            told = telling.everybody(tx, tournament)
            telling.publish(tx, tournament, Act.RESTORED, to=told, until=until)
        elif tournament.starts_at:
            tournament.starts_at = days.after(tournament, tournament.starts_at, whole_days)
            checkups.order(tx, tournament.id, tournament.starts_at)
