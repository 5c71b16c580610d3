"""A tournament's course, from its start to its winner, in a worker.

Each step is one transaction under the tournament's lock, and is chosen by what is stored. So a step
that is cut off has not happened, and one that has happened cannot happen again.
"""

import logging
from datetime import timedelta

from sqlalchemy import delete, select

from pbem.services.base import checkups, leases, uptime
from pbem.services.base.site import Site, Transaction
from pbem.services.tournaments import (
    absences,
    days,
    drawing,
    ending,
    finding,
    games,
    inviting,
    ranking,
    telling,
)
from pbem.store.mails import MailKind
from pbem.store.tournaments import Checkup, Format, Stage, Status, Tournament

logger = logging.getLogger(__name__)

_LOOK_AGAIN = timedelta(seconds=15)


def step_next(site: Site) -> bool:
    """Takes one step in one tournament; False if none was due."""
    with site.writing() as tx:
        claimed = leases.claim(tx, Checkup, leases.brief(site.settings))
        if claimed is None:
            return False
        checkup_id, tournament_id = claimed.id, claimed.tournament_id
    try:
        with site.writing() as tx:
            tournament = finding.lock(tx, tournament_id)
            # Before anything is read: what is ordered from here on gets a look of its own.
            dealt_with = (Checkup.due_at <= tx.now) | (Checkup.id == checkup_id)
            tx.db.execute(delete(Checkup).filter_by(tournament_id=tournament_id).where(dealt_with))
            if _step(tx, tournament):
                checkups.order(tx, tournament_id)
    except Exception:  # Its lease runs out, and the other tournaments go on meanwhile.
        logger.exception("Tournament %s could not move on.", tournament_id)
    return True


def _step(tx: Transaction, tournament: Tournament) -> bool:
    """Whether there may be another to take."""
    if tournament.stage is Stage.ENTERING:
        return _is_time(tx, tournament) and _start(tx, tournament)
    if tournament.stage is not Stage.RUNNING:
        return False
    if games.open_some(tx, tournament) or games.settle_one_absence(tx, tournament):
        return True
    absences.after_games(tx, tournament, games.collect(tx, tournament))
    unsettled = games.of_round(tournament).filter_by(settled=None)
    if tx.db.scalar(select(unsettled.exists())):
        ranking.update(tx, tournament)
        return False
    absences.after_round(tx, tournament)
    ranking.update(tx, tournament)
    return _begin_round(tx, tournament)


def _is_time(tx: Transaction, tournament: Tournament) -> bool:
    if tournament.starts_at is None:
        return False
    if tournament.starts_at <= tx.now:
        is_set_day = days.is_turn(tournament, tournament.starts_at)
        if not is_set_day or tournament.starts_at <= uptime.counted_until(tx):
            return True
        checkups.order(tx, tournament.id, tx.now + _LOOK_AGAIN)  # Somebody may have accepted.
        return False
    if not tournament.early or finding.participants(tx, tournament, Status.INVITED):
        return False
    return _are_enough(tx, tournament)


def _are_enough(tx: Transaction, tournament: Tournament) -> bool:
    field = finding.participants(tx, tournament, Status.PLAYING)
    return len(field) >= inviting.FEWEST and any(each.player for each in field)


def _start(tx: Transaction, tournament: Tournament) -> bool:
    if not _are_enough(tx, tournament):
        ending.call_off(tx, tournament, "too-few")
        return False
    tournament.stage, tournament.starts_at = Stage.RUNNING, tx.now
    ending.close_invitations(tx, tournament)
    drawing.draw(tx, tournament)
    if tournament.format is Format.LEAGUE:
        ending.open_next_season(tx, tournament)
    return _begin_round(tx, tournament)


def _begin_round(tx: Transaction, tournament: Tournament) -> bool:
    if not drawing.pair_next_round(tx, tournament):
        ending.finish(tx, tournament)
        return False
    tournament.round, tournament.seconds_lost = tournament.round + 1, 0
    tournament.round_ends_at = days.after(tournament, tx.now, tournament.round_days)
    if tournament.round == tournament.rounds:  # A substitute would have nothing left to play.
        ending.close_invitations(tx, tournament)
    # Whoever has a table is told when it is opened.
    paired = {each for p in tx.db.scalars(games.of_round(tournament)) for each in p.entrants}
    idle = [
        each
        for each in telling.everybody(tx, tournament)
        if each.id not in paired or each.status is not Status.PLAYING
    ]
    telling.mail(tx, MailKind.ROUND, idle, round=tournament.round)
    return True
