"""What a player does: entering, declining and leaving."""

from sqlalchemy import func, select

from pbem.i18n import _
from pbem.services.accounts import players
from pbem.services.base import checkups
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.tournaments import finding, inviting, telling, withdrawing
from pbem.store.players import Player
from pbem.store.tournaments import Participant, Stage, Status, Tournament


def enter(tx: Transaction, tournament_id: int, player: Player) -> Participant:
    """A running league is entered for its next season. Entering twice changes nothing."""
    players.hold(tx, player)
    wanted = finding.lock(tx, tournament_id)
    asked = finding.part_of(tx, wanted, player.id)
    if asked and may_step_in(asked):
        _require_welcome(wanted, player, asked)
        return withdrawing.step_in(tx, asked)
    tournament = finding.lock(tx, finding.newest_season(tx, wanted).id)
    own = finding.part_of(tx, tournament, player.id)
    if own and own.status is Status.PLAYING:
        return own
    _require_room(tx, tournament, player, own or asked)
    own = own or Participant(tournament=tournament, player=player)
    own.status = Status.PLAYING
    tx.db.add(own)
    checkups.order(tx, tournament.id)
    return own


def may_step_in(participant: Participant) -> bool:
    """Whether they are offered another's place. A no is final: the other may play on."""
    is_open = participant.status is Status.INVITED
    is_running = participant.tournament.stage is Stage.RUNNING
    return is_open and is_running and participant.replaces_id is not None


def obstacle(tx: Transaction, wanted: Tournament, player: Player) -> str:
    """Why `enter` would refuse somebody who has not entered; empty if it would not."""
    tournament = finding.newest_season(tx, wanted)
    known = finding.part_of(tx, tournament, player.id) or finding.part_of(tx, wanted, player.id)
    try:
        _require_room(tx, tournament, player, known)
    except RefusedError as refusal:
        return str(refusal)
    return ""


def accept(
    tx: Transaction, invited: Participant, name: str | None = None, time_zone: str = ""
) -> Participant:
    """Also after a no, for as long as one can enter."""
    player = invited.player
    assert player
    players.lock(tx, player)
    players.welcome(player, name, time_zone)
    return enter(tx, invited.tournament_id, player)


def decline(tx: Transaction, invited: Participant) -> None:
    """Before the start, this also takes a yes back."""
    tournament = finding.lock(tx, invited.tournament_id)
    if invited.status is Status.PLAYING and tournament.stage is Stage.RUNNING:
        raise RefusedError(_("The tournament has started. To give up your games, leave it."))
    if invited.status is Status.INVITED:
        invited.status = Status.DECLINED
        checkups.order(tx, tournament.id)
    elif tournament.stage is Stage.ENTERING:
        leave(tx, invited)


def leave(tx: Transaction, participant: Participant) -> None:
    """Leaving a league's running season leaves the next one too."""
    tournament = finding.lock(tx, participant.tournament_id)
    if participant.status is not Status.PLAYING:
        return
    if tournament.stage is Stage.ENTERING:
        is_organiser = telling.is_organiser(participant)
        participant.status = Status.ORGANISING if is_organiser else Status.DECLINED
    else:
        withdrawing.withdraw(tx, participant, Status.LEFT)


def stay_out(tx: Transaction, tournament_id: int, player_id: int | None) -> None:
    """Of the season after this one, which they play to its end."""
    following = finding.next_season(tx, finding.lock(tx, tournament_id))
    if following and (own := finding.part_of(tx, following, player_id)):
        decline(tx, own)


def _require_room(
    tx: Transaction, tournament: Tournament, player: Player, known: Participant | None
) -> None:
    inviting.require_entering(tournament)
    _require_welcome(tournament, player, known)
    others = select(func.count(Participant.id)).where(
        Participant.tournament_id == tournament.id,
        Participant.status.in_((Status.INVITED, Status.PLAYING)),
        Participant.player_id.is_distinct_from(player.id),
    )
    if tx.db.execute(others).scalar_one() >= inviting.MOST:
        raise inviting.full()


def _require_welcome(tournament: Tournament, player: Player, known: Participant | None) -> None:
    if player.program and not tournament.programs:
        raise RefusedError(_("This tournament takes no programs."))
    if player.id == tournament.organiser_id:
        return
    if known and known.status is Status.REMOVED:
        raise RefusedError(_("The organiser has taken you off the list."))
    if not (known or tournament.open):
        raise RefusedError(_("This tournament is by invitation. Ask its organiser for one."))
