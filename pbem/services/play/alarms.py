"""What happens when a time is up: reminders, held moves, timeouts, breaks and invitations."""

import logging
from collections.abc import Callable

from sqlalchemy import Select, select

from pbem.engine.moves import KEEP, PASS
from pbem.services.base import uptime
from pbem.services.base.site import Site, Transaction
from pbem.services.games import invitees, log, remarks
from pbem.services.notify import notifications
from pbem.services.play import (
    advancing,
    answers,
    breaks,
    calling,
    first_moves,
    pauses,
    proposals,
    seating,
)
from pbem.store.games import Agent, Ask, CallOff, Game, Topic
from pbem.store.players import Player

logger = logging.getLogger(__name__)

TIMEOUTS_IN_A_ROW = 3
_AT_ONCE = 100


def ring(site: Site) -> None:
    with site.reading() as tx:
        until = uptime.counted_until(tx)
        leaving = select(Player.id).where(Player.next_vacation_at <= tx.now)
        overdue = select(Ask.id).where(Ask.deadline < until).order_by(Ask.deadline)
        to_remind = select(Ask.id).where(Ask.remind_at <= until).order_by(Ask.remind_at)
        lapsed = select(Game.id).where(Game.lapses_at <= until).order_by(Game.lapses_at)
        to_call = select(Game.id).where(Game.ends_by <= until).order_by(Game.ends_by)
        due: list[tuple[Callable[[Transaction, int], None], int]] = [
            *((breaks.begin_planned, each) for each in _ids(tx, leaving)),
            *((_play_held, each) for each in _ids(tx, proposals.due(until))),
            *((_call, each) for each in _ids(tx, to_call)),
            *((_time_out, each) for each in _ids(tx, overdue)),
            *((_remind, each) for each in _ids(tx, to_remind)),
            *((answers.drop_unwanted, each) for each in _ids(tx, invitees.unwanted())),
            *((answers.stop_waiting, each) for each in _ids(tx, answers.due(until))),
            *((_lapse, each) for each in _ids(tx, lapsed)),
        ]
    for act, row_id in due:
        try:
            with site.writing() as tx:
                act(tx, row_id)
        except Exception:  # One game's fault must not stop the others' clocks.
            logger.exception("%s failed for %s.", act.__name__, row_id)


def _ids(tx: Transaction, query: Select[int]) -> list[int]:
    return list(tx.db.scalars(query.limit(_AT_ONCE)))


def _locked(tx: Transaction, ask_id: int) -> Ask:
    ask = tx.db.get_one(Ask, ask_id)
    log.lock(tx, ask.seat.game_id)
    return ask


def _play_held(tx: Transaction, ask_id: int) -> None:
    ask = _locked(tx, ask_id)
    if tx.db.scalar(proposals.due(uptime.counted_until(tx)).where(Ask.id == ask_id)):
        proposals.play_held(tx, ask)


def _time_out(tx: Transaction, ask_id: int) -> None:
    ask = _locked(tx, ask_id)
    if ask.deadline is None or ask.deadline >= uptime.counted_until(tx):  # A move was quicker.
        return
    if proposals.play_held(tx, ask):
        return
    seat = ask.seat
    if ask.clearing:
        advancing.decide(tx, seat, KEEP, Agent.CLOCK)
        return
    if first_moves.calls_off(tx, seat):
        return
    seat.timeouts += 1
    remarks.note(tx, seat, Topic.TIMED_OUT)
    advancing.decide(tx, seat, PASS, Agent.CLOCK)
    if seat.timeouts >= TIMEOUTS_IN_A_ROW or seat.game.move_hours is None:
        seating.vacate(tx, seat)


def _call(tx: Transaction, game_id: int) -> None:
    game = log.lock(tx, game_id)
    if game.ends_by and game.ends_by <= uptime.counted_until(tx):
        calling.call(tx, game)


def _remind(tx: Transaction, ask_id: int) -> None:
    ask = _locked(tx, ask_id)
    if ask.remind_at and ask.remind_at <= uptime.counted_until(tx):
        notifications.remind(tx, ask)


def _lapse(tx: Transaction, game_id: int) -> None:
    game = log.lock(tx, game_id)
    if game.lapses_at is None or game.lapses_at > uptime.counted_until(tx):
        return
    if game.state:
        pauses.end(tx, game)
    else:
        advancing.close(tx, game, CallOff.LAPSED)
