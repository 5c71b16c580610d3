"""Who is told what of a tournament."""

from collections.abc import Iterable
from datetime import datetime

from pbem.services.base import outbox
from pbem.services.base.site import Transaction
from pbem.services.tournaments import finding
from pbem.store.mails import MailKind
from pbem.store.tournaments import Act, Bulletin, Participant, Status, Tournament


def mail(tx: Transaction, kind: MailKind, to: Iterable[Participant], **details: str | int) -> None:
    for participant in to:
        if participant.player:
            about = {"tournament": participant.tournament.id, **details}
            outbox.post(
                tx, kind, participant.player, game=None, ask=None, thread=None, at=None, **about
            )


def everybody(tx: Transaction, tournament: Tournament) -> list[Participant]:
    """Those who still play, and the organiser."""
    return [
        each
        for each in finding.participants(tx, tournament)
        if each.status is Status.PLAYING or is_organiser(each)
    ]


def is_organiser(participant: Participant) -> bool:
    player_id = participant.player_id
    return player_id is not None and player_id == participant.tournament.organiser_id


def publish(
    tx: Transaction,
    tournament: Tournament,
    act: Act,
    *,
    to: Iterable[Participant] = (),
    about: Iterable[int] = (),
    text: str = "",
    pairing_id: int | None = None,
    until: datetime | None = None,
) -> None:
    """It stands on the tournament's page, and is mailed `to` these."""
    bulletin = Bulletin(tournament_id=tournament.id, act=act, at=tx.now, about=list(about))
    bulletin.text, bulletin.pairing_id, bulletin.until = text, pairing_id, until
    tx.db.add(bulletin)
    tx.db.flush()
    mail(tx, MailKind.BULLETIN, to, what=act.value, bulletin=bulletin.id)
