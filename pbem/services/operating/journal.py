"""The log of what operators have done, by page or by command."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from pbem.i18n import N_, _
from pbem.services.base import redacting
from pbem.services.base.site import Transaction
from pbem.services.operating import listing
from pbem.services.operating.listing import Part, Span
from pbem.store.operating import Deed, OperatorAct, Report
from pbem.store.players import Player

KEPT = timedelta(days=365)

_WORDS = {
    Deed.APPOINT: N_("Made %(player)s an operator."),
    Deed.DISMISS: N_("Took the operator's right from %(player)s."),
    Deed.INVITE: N_("Invited %(player)s."),
    Deed.BLOCK: N_("Blocked %(player)s."),
    Deed.UNBLOCK: N_("Unblocked %(player)s."),
    Deed.READDRESS: N_("Corrected an address: %(details)s"),
    Deed.NEW_GAME: N_("Created game %(game)s."),
    Deed.CLOSE_GAME: N_("Closed game %(game)s."),
    Deed.HAND_SEAT: N_("Handed a seat in game %(game)s from %(player)s to %(heir)s."),
    Deed.RETRY: N_("Had mail tried again: %(details)s"),
    Deed.REMOVE_MESSAGE: N_("Removed a message of %(player)s in game %(game)s."),
    Deed.DISMISS_REPORT: N_("Dismissed a report on %(player)s in game %(game)s."),
    Deed.BACKUP: N_("Asked for a backup."),
    Deed.REBUILD_RATINGS: N_("Had the ratings computed anew."),
    Deed.FORGET: N_("Had a setting forgotten: %(details)s"),
}


@dataclass(frozen=True, slots=True)
class Actor:
    """An account on the pages, or the system's user who gave a command."""

    operator_id: int | None = None
    shell_user: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    at: datetime
    who: str
    what: str


def note(
    tx: Transaction,
    by: Actor,
    deed: Deed,
    player: Player | None = None,
    *,
    heir: Player | None = None,
    game_id: int | None = None,
    details: str = "",
) -> None:
    """In the act's own transaction, so that there is neither without the other."""
    act = OperatorAct(at=tx.now, operator_id=by.operator_id, shell_user=by.shell_user, deed=deed)
    act.player, act.heir, act.game_id, act.details = player, heir, game_id, details
    tx.db.add(act)


def listed(tx: Transaction, span: Span) -> Part[Entry]:
    return listing.newest(tx, select(OperatorAct), OperatorAct.id, span, _entry)


def tidy(tx: Transaction) -> None:
    tx.db.execute(delete(OperatorAct).where(OperatorAct.at < tx.now - KEPT))
    tx.db.execute(delete(Report).where(Report.settled_at < tx.now - KEPT))


def _entry(act: OperatorAct) -> Entry:
    who = _named(act.operator) if act.operator else _("%(user)s, by command", user=act.shell_user)
    details = redacting.address(act.details) or "…"
    names = {"player": _named(act.player), "heir": _named(act.heir)}
    return Entry(act.at, who, _(_WORDS[act.deed], game=act.game_id, details=details, **names))


def _named(player: Player | None) -> str:
    if player is None or player.is_gone:
        return _("a former player")
    return redacting.address(player.address)
