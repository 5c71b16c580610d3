"""Creating a tournament."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date, timedelta

from babel.dates import format_date

from pbem.competition import round_robin
from pbem.i18n import _, current_language
from pbem.services.accounts import players
from pbem.services.base import checkups, limits, user_input
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.games import clocks
from pbem.services.tournaments import days, inviting
from pbem.services.tournaments.inviting import Guest
from pbem.services.tournaments.plans import Plan
from pbem.store.players import Player
from pbem.store.tournaments import Participant, Status, Tournament

TABLE_SIZES = (2, 3, 4)
MAX_TITLE = 40
MAX_DAYS = 180
"""Of a round, and until the start."""
DAYS_TO_ENTER = 7
# Fewer would not show who has stopped moving.
_MOVES_IN_A_ROUND = 5


def create(
    tx: Transaction,
    organiser: Player,
    plan: Plan,
    guests: Sequence[Guest],
    *,
    plays: bool,
    starts_on: date | None = None,
) -> tuple[Tournament, list[str]]:
    """The tournament, and what became of the guests.

    Without a day it starts in a week or, if it is by invitation, once all have answered.
    """
    check(plan, guests)
    players.hold(tx, organiser)
    if not limits.TOURNAMENTS.allows(tx, organiser.id):
        raise TooOftenError(_("You have created too many tournaments today."))
    tournament = Tournament(**asdict(plan), organiser=organiser, time_zone=organiser.time_zone)
    tournament.title = title(tx, plan)
    tournament.programs |= plays and organiser.program
    tournament.early = starts_on is None and not plan.open
    tx.db.add(tournament)
    tx.db.flush()
    set_start(
        tx, tournament, starts_on or days.day_of(tournament, tx.now) + timedelta(DAYS_TO_ENTER)
    )
    status = Status.PLAYING if plays else Status.ORGANISING
    tx.db.add(Participant(tournament=tournament, player=organiser, status=status))
    return tournament, inviting.invite(tx, tournament, guests)


def set_start(tx: Transaction, tournament: Tournament, day: date) -> None:
    require_soon(tx, tournament, day)
    tournament.starts_at = days.on(tournament, day)
    checkups.order(tx, tournament.id, tournament.starts_at)


def require_soon(tx: Transaction, tournament: Tournament, day: date) -> None:
    ahead = (day - days.day_of(tournament, tx.now)).days
    if ahead > MAX_DAYS:
        raise RefusedError(_("Please choose a day within %(limit)s days.", limit=MAX_DAYS))
    if ahead < 0 or days.on(tournament, day) <= tx.now:
        raise RefusedError(_("That day is over. Please choose a later one."))


def title(tx: Transaction, plan: Plan) -> str:
    """The usual one names nobody, since a title outlasts its organiser's account."""
    usual = _("%(month)s tournament", month=format_date(tx.now, "LLLL", current_language()))
    return (user_input.one_line(plan.title) or usual)[:MAX_TITLE]


def check(plan: Plan, guests: Sequence[Guest]) -> None:
    if len(guests) > inviting.MOST:
        raise inviting.full()
    if len(user_input.one_line(plan.title)) > MAX_TITLE:
        raise RefusedError(_("A title has at most %(limit)s characters.", limit=MAX_TITLE))
    if plan.table_size not in TABLE_SIZES:
        raise RefusedError(_("A tournament is played at tables of two, three or four."))
    if plan.at_once not in (None, *range(1, round_robin.MOST_AT_ONCE + 1)):
        raise RefusedError(
            _("A player has from 1 to %(limit)s games at a time.", limit=round_robin.MOST_AT_ONCE)
        )
    if not clocks.MIN_HOURS <= plan.move_hours <= clocks.MAX_HOURS:
        raise RefusedError(_("The time for a move is from 12 hours to 14 days."))
    least = -(-_MOVES_IN_A_ROUND * plan.move_hours // 24)
    if not least <= plan.round_days <= MAX_DAYS:
        raise RefusedError(
            _(
                "At this pace a round lasts from %(least)s to %(most)s days.",
                least=least,
                most=MAX_DAYS,
            )
        )
