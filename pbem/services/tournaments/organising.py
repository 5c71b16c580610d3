"""What an organiser may do. None of it is needed for a tournament to reach its end."""

from collections.abc import Collection
from datetime import date

from pbem.i18n import _
from pbem.search.computer import Level
from pbem.services.base import checkups, limits, user_input
from pbem.services.base.errors import NotFoundError, RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.tournaments import (
    days,
    ending,
    finding,
    games,
    inviting,
    oversight,
    planning,
    ranking,
    telling,
    withdrawing,
)
from pbem.services.tournaments.inviting import Guest
from pbem.store.mails import MailKind
from pbem.store.players import Player
from pbem.store.tournaments import Act, Participant, Stage, Status, Tournament

MAX_MESSAGE = 2000
MAX_REASON = 200


def organised(tx: Transaction, tournament_id: int, player: Player) -> Tournament:
    """The tournament, locked, if `player` is its organiser."""
    tournament = finding.lock(tx, tournament_id)
    oversight.require_organiser(tournament, player)
    return tournament


def by_address(tx: Transaction, tournament: Tournament, address: str) -> Participant:
    """Only one that the organiser has typed, so that they can probe for no other."""
    for participant in finding.participants(tx, tournament):
        if participant.label == address or participant.label.endswith(f"({address})"):
            return participant
    raise RefusedError(_("You have not invited %(address)s to this tournament.", address=address))


def start_now(tx: Transaction, tournament: Tournament) -> None:
    require_may_start(tx, tournament)
    tournament.starts_at = tx.now
    checkups.order(tx, tournament.id)


def require_may_start(tx: Transaction, tournament: Tournament) -> None:
    _require_dated(tournament)
    if len(finding.participants(tx, tournament, Status.PLAYING)) < inviting.FEWEST:
        raise RefusedError(_("A tournament needs at least three players."))


def move_start(tx: Transaction, tournament: Tournament, day: date) -> None:
    _require_dated(tournament)
    _count_mails(tx, tournament)
    planning.set_start(tx, tournament, day)
    tournament.early = False
    asked = finding.participants(tx, tournament, Status.PLAYING, Status.INVITED)
    told = (each for each in asked if not telling.is_organiser(each))
    telling.mail(tx, MailKind.BULLETIN, told, what="moved")


def call_off(tx: Transaction, tournament: Tournament) -> None:
    """Before its start. Calling off its next season is how a league ends."""
    inviting.require_entering(tournament)
    ending.call_off(tx, tournament, "called-off")


def remove(tx: Transaction, tournament: Tournament, participant_id: int) -> None:
    """Withdraws a player, or an invitation."""
    participant = oversight.participant(tx, tournament, participant_id)
    if participant.status is Status.PLAYING and tournament.stage is not Stage.ENTERING:
        # Being removed costs no rating, so nobody can do it to themselves.
        why = Status.LEFT if telling.is_organiser(participant) else Status.REMOVED
        withdrawing.withdraw(tx, participant, why)
    elif participant.status in (Status.PLAYING, Status.INVITED):
        participant.status = Status.REMOVED
        tournament.early = False  # The organiser may be about to ask somebody else.
        if not telling.is_organiser(participant):
            telling.mail(tx, MailKind.BULLETIN, [participant], what="off-the-list")


def readmit(tx: Transaction, tournament: Tournament, participant_id: int) -> None:
    participant = _in_the_field(tx, tournament, participant_id)
    if participant.status is Status.LEFT:
        raise RefusedError(_("This player has left by their own wish."))
    _count_mails(tx, tournament)
    withdrawing.readmit(tx, participant)


def replace(tx: Transaction, tournament: Tournament, participant_id: int, heir: Guest) -> None:
    """A computer takes the place at once. A person is invited, and plays from the next round."""
    place = _in_the_field(tx, tournament, participant_id)
    if telling.is_organiser(place) and place.status is Status.PLAYING:
        raise RefusedError(_("Please leave the tournament before you give your own place away."))
    if isinstance(heir, Level):
        field = (p for p in finding.participants(tx, tournament) if p.lot is not None)
        if sum(bool(p.computer or p is place) for p in field) > inviting.MOST_COMPUTERS:
            most = inviting.MOST_COMPUTERS
            raise RefusedError(
                _("A tournament has at most %(limit)s computer players.", limit=most)
            )
        withdrawing.hand_to_computer(tx, place, heir)
    elif tournament.round >= tournament.rounds:
        raise RefusedError(_("This is the last round, so only a computer player can step in."))
    else:
        inviting.substitute(tx, tournament, heir, place)


def extend(tx: Transaction, tournament: Tournament, day: date) -> None:
    """Only later, since players have planned with the day that they were told."""
    require_may_extend(tx, tournament, day)
    games.move_end(tx, tournament, days.on(tournament, day))
    _tell_all(tx, tournament, Act.EXTENDED)


def require_may_extend(tx: Transaction, tournament: Tournament, day: date) -> None:
    withdrawing.require_running(tournament)
    assert tournament.round_ends_at
    if tournament.round_ends_at <= tx.now:
        raise RefusedError(_("This round has ended."))
    planning.require_soon(tx, tournament, day)
    if days.on(tournament, day) <= tournament.round_ends_at:
        raise RefusedError(_("Please choose a day after the one on which the round ends now."))


def correct(
    tx: Transaction, tournament: Tournament, pairing_id: int, winners: Collection[int], reason: str
) -> None:
    """It changes the standings, but not the game, the ratings, or a draw that is made."""
    pairing, reason = (
        oversight.settled_pairing(tx, tournament, pairing_id),
        user_input.one_line(reason),
    )
    if not set(winners) <= set(pairing.entrants):
        raise RefusedError(_("Only somebody who sat at this table can have won there."))
    if set(winners) == set(pairing.winners):
        raise RefusedError(_("That is the result already."))
    if not 0 < len(reason) <= MAX_REASON:
        raise RefusedError(
            _("Please give a reason of at most %(limit)s characters.", limit=MAX_REASON)
        )
    _count_mails(tx, tournament)
    pairing.winners = [each for each in pairing.entrants if each in winners]
    pairing.corrected = True
    ranking.update(tx, tournament)
    told = [tx.db.get_one(Participant, each) for each in pairing.entrants]
    if tournament.stage is Stage.FINISHED:
        ranking.give_places(tx, tournament)
        told = list(dict.fromkeys([*told, *telling.everybody(tx, tournament)]))
    about = pairing.winners
    telling.publish(
        tx, tournament, Act.CORRECTED, to=told, about=about, text=reason, pairing_id=pairing.id
    )


def write_to_all(tx: Transaction, tournament: Tournament, text: str) -> None:
    """It stands on the tournament's page too."""
    _tell_all(tx, tournament, Act.WROTE, message(text))


def message(text: str) -> str:
    text = "\n".join(map(user_input.one_line, text.splitlines())).strip()
    if not 0 < len(text) <= MAX_MESSAGE:
        raise RefusedError(
            _("Please write a message of at most %(limit)s characters.", limit=MAX_MESSAGE)
        )
    return text


def _tell_all(tx: Transaction, tournament: Tournament, act: Act, text: str = "") -> None:
    _count_mails(tx, tournament)
    told = [each for each in telling.everybody(tx, tournament) if not telling.is_organiser(each)]
    telling.publish(tx, tournament, act, to=told, text=text, until=tournament.round_ends_at)


def _count_mails(tx: Transaction, tournament: Tournament) -> None:
    if not limits.BULLETINS.allows(tx, tournament.organiser_id):
        raise TooOftenError(_("Your players have had many mails today. Please go on tomorrow."))


def _require_dated(tournament: Tournament) -> None:
    inviting.require_entering(tournament)
    if tournament.starts_at is None:
        raise RefusedError(_("The season before this one is still running."))


def _in_the_field(tx: Transaction, tournament: Tournament, participant_id: int) -> Participant:
    withdrawing.require_running(tournament)
    participant = oversight.participant(tx, tournament, participant_id)
    if participant.lot is None:
        raise NotFoundError(_("There is no such player in this tournament."))
    return participant
