"""A player shows the operator one message of table talk. Its author is not told."""

from sqlalchemy import Select, select

from pbem import i18n
from pbem.i18n import _
from pbem.services.accounts import operators, players
from pbem.services.base import limits, outbox, user_input
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.games import remarks
from pbem.store.games import Remark, Seat, Topic
from pbem.store.mails import MailKind
from pbem.store.operating import Report

_PAGE = "/operator/reports"
_REPORTS = limits.Limit("reports", 20, limits.DAY)
_OPERATORS_TOLD = limits.Limit("reports-told", 1, limits.HOUR)


def reportable(tx: Transaction, seat: Seat, *, most: int) -> list[Remark]:
    """The latest first. Those of a muted player too, since people mute first."""
    return list(tx.db.scalars(_of_others(seat).order_by(Remark.id.desc()).limit(most)))


def find(tx: Transaction, seat: Seat, remark_id: int) -> Remark:
    remark = tx.db.scalar(_of_others(seat).where(Remark.id == remark_id))
    if remark is None:
        raise RefusedError(_("That message is no longer there."))
    return remark


def report(tx: Transaction, seat: Seat, remark_id: int) -> str:
    """The game is locked. Returns what to answer."""
    remark, player = find(tx, seat, remark_id), seat.player
    assert player
    if tx.db.scalar(select(Report).filter_by(remark=remark, player=player)):
        return _("You have reported this message already.")
    if not _REPORTS.allows(tx, player.id):
        raise TooOftenError(_("You have reported a lot today. Please go on tomorrow."))
    tx.db.add(Report(remark=remark, player=player, at=tx.now))
    if _OPERATORS_TOLD.allows(tx, "all"):
        _tell_operators(tx)
    return _("Thank you. The operator of this site will see the message. Its author is not told.")


def _of_others(seat: Seat) -> Select[Remark]:
    assert seat.player
    own = select(Remark.id).where(Remark.game_id == seat.game_id, remarks.made_by(seat.player))
    said = select(Remark).filter_by(game_id=seat.game_id, topic=Topic.SAID)
    return said.where(Remark.id.not_in(own))


def _tell_operators(tx: Transaction) -> None:
    for address in operators.addresses(tx):
        operator = players.known_or_new(tx, user_input.called(address, ""))
        with i18n.speaking(operator.language):
            headline = _("A message was reported")
            text = _(
                "A player has reported a message. It is on the operator's pages, under “Reports”;"
                " the command “pbem reports list” shows it too."
            )
        outbox.post(
            tx, MailKind.NOTICE, operator, headline=headline, text=text, awaited="", page=_PAGE
        )
