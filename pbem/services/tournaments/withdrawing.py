"""Taking a player out of a running tournament, and putting another in their place.

Only participants are changed here. `games` then settles what they were playing.
"""

from sqlalchemy import select

from pbem.i18n import _
from pbem.search.computer import Level
from pbem.services.base import checkups
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.tournaments import finding, telling
from pbem.store.columns import new_token
from pbem.store.players import Player
from pbem.store.tournaments import Act, Participant, Stage, Status, Tournament

WITHDRAWN = (Status.LEFT, Status.GONE, Status.REMOVED)


def withdraw(tx: Transaction, participant: Participant, why: Status) -> None:
    tournament = participant.tournament
    require_running(tournament)
    participant.status = why
    told = [] if why is Status.LEFT else [participant]
    telling.publish(tx, tournament, Act(why.value), about=[participant.id], to=told)
    _enter_next_season(tx, participant, Status.REMOVED if why is Status.REMOVED else Status.LAPSED)
    checkups.order(tx, tournament.id)


def readmit(tx: Transaction, participant: Participant) -> None:
    """For the rounds to come. What was lost meanwhile stays lost."""
    tournament, player = participant.tournament, participant.player
    require_running(tournament)
    if participant.status not in WITHDRAWN:
        return
    if not (participant.computer or (player and not player.blocked)):
        raise RefusedError(_("This account is blocked or deleted."))
    if player and player.program and not tournament.programs:
        raise RefusedError(_("This tournament takes no programs."))
    _end_offers(tx, participant)
    participant.status, participant.since_round = Status.PLAYING, tournament.round + 1
    telling.publish(tx, tournament, Act.READMITTED, about=[participant.id], to=[participant])
    _enter_next_season(tx, participant, Status.PLAYING)
    checkups.order(tx, tournament.id)


def hand_to_computer(tx: Transaction, place: Participant, level: Level) -> None:
    heir = Participant(tournament=place.tournament, computer=level, status=Status.INVITED)
    heir.replaces_id = place.id
    tx.db.add(heir)
    tx.db.flush()
    step_in(tx, heir)


def step_in(tx: Transaction, heir: Participant) -> Participant:
    """The two change rows, since points and pairings go with the row. Returns the heir's."""
    tournament, place = heir.tournament, tx.db.get_one(Participant, heir.replaces_id)
    require_running(tournament)
    _enter_next_season(tx, place, Status.LAPSED)
    old, new = ((each.player, each.computer, each.token) for each in (place, heir))
    for each in place, heir:  # No two rows may share a player or a token, even for a moment.
        each.player, each.token = None, new_token()
    tx.db.flush()
    (heir.player, heir.computer, heir.token), heir.status = old, Status.REPLACED
    (place.player, place.computer, place.token), place.status = new, Status.PLAYING
    place.since_round, place.label, heir.label = tournament.round + 1, heir.label, place.label
    tx.db.flush()
    _end_offers(tx, place)
    told = [heir, *filter(telling.is_organiser, finding.participants(tx, tournament))]
    about = [heir.id, place.id]
    telling.publish(tx, tournament, Act.REPLACED, about=about, to=dict.fromkeys(told))
    _enter_next_season(tx, place, Status.PLAYING)
    checkups.order(tx, tournament.id)
    return place


def leave_all(tx: Transaction, player: Player) -> None:
    """For an account that is blocked or deleted. Its player and tournaments are locked."""
    own = select(Participant).filter_by(player_id=player.id).order_by(Participant.id)
    for participant in tx.db.scalars(own).all():
        stage, status = participant.tournament.stage, participant.status
        if stage is Stage.RUNNING and status is Status.PLAYING:
            withdraw(tx, participant, Status.LEFT)
        elif status is Status.INVITED or (stage is Stage.ENTERING and status is Status.PLAYING):
            participant.status = Status.DECLINED
            checkups.order(tx, participant.tournament_id)


def require_running(tournament: Tournament) -> None:
    if tournament.stage is Stage.ENTERING:
        raise RefusedError(_("The tournament has not started yet."))
    if tournament.stage is not Stage.RUNNING:
        raise RefusedError(_("The tournament is over."))


def _end_offers(tx: Transaction, place: Participant) -> None:
    for asked in finding.participants(tx, place.tournament, Status.INVITED):
        if asked.replaces_id == place.id:
            asked.status = Status.LAPSED


def _enter_next_season(tx: Transaction, participant: Participant, status: Status) -> None:
    following = finding.next_season(tx, participant.tournament)
    if following is None:
        return
    finding.lock(tx, following.id)
    if participant.computer:
        alike = finding.participants(tx, following, Status.PLAYING)
        same = (each for each in alike if each.computer is participant.computer)
        own = None if status is Status.PLAYING else next(same, None)
    else:
        own = finding.part_of(tx, following, participant.player_id)
    if own:
        own.status = status
    elif status is Status.PLAYING:
        player, level = participant.player, participant.computer
        again = Participant(tournament=following, player=player, computer=level, status=status)
        again.label = participant.label
        tx.db.add(again)
