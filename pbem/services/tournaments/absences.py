"""Who has gone. A vacation stops the clocks, so nobody is taken for gone while on one."""

from collections.abc import Iterable

from sqlalchemy import func, select

from pbem.services.archive import absences
from pbem.services.base.site import Transaction
from pbem.services.tournaments import finding, games, withdrawing
from pbem.store.games import Game, Remark, Seat, Topic
from pbem.store.tournaments import Pairing, Participant, Status, Tournament

_TIMEOUTS_IN_A_SILENT_ROUND = 2


def after_games(tx: Transaction, tournament: Tournament, ended: Iterable[Game]) -> None:
    """Whoever lost a seat by timeouts, and made no move in any game in that time."""
    silence = absences.silence(tournament.move_hours)
    for seat in (seat for game in ended for seat in game.seats):
        if seat.abandoned_at and seat.absent_since:
            participant = finding.part_of(tx, tournament, seat.player_id)
            moved = select(func.max(Seat.moved_at)).filter_by(player_id=seat.player_id)
            last = tx.db.scalar(moved) or seat.absent_since
            if participant and _is_accountable(participant) and last <= seat.abandoned_at - silence:
                withdrawing.withdraw(tx, participant, Status.GONE)


def after_round(tx: Transaction, tournament: Tournament) -> None:
    """Whoever made no move in it, and let turns time out or cannot be reached."""
    tables = games.of_round(tournament).with_only_columns(Pairing.game_id)
    in_round = Seat.game_id.in_(tables)
    moved = select(Seat.player_id).where(in_round).group_by(Seat.player_id)
    silent = set(tx.db.scalars(moved.having(func.max(Seat.moved_at).is_(None))))
    timed_out = select(func.count()).select_from(Remark).join(Seat)
    timed_out = timed_out.where(Remark.game_id.in_(tables), Remark.topic == Topic.TIMED_OUT)
    for participant in finding.participants(tx, tournament, Status.PLAYING):
        player = participant.player
        if player and player.id in silent and _is_accountable(participant):
            timeouts = tx.db.execute(timed_out.where(Seat.player_id == player.id)).scalar_one()
            if timeouts >= _TIMEOUTS_IN_A_SILENT_ROUND or player.unreachable_since:
                withdrawing.withdraw(tx, participant, Status.GONE)


def _is_accountable(participant: Participant) -> bool:
    is_playing = participant.status is Status.PLAYING
    return is_playing and participant.since_round <= participant.tournament.round
