"""The messages that players have reported. Of a table's talk, the operator sees only these."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from sqlalchemy import func, select

from pbem.i18n import _
from pbem.services.base import redacting
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Transaction
from pbem.services.games import log, remarks
from pbem.services.operating import directory
from pbem.services.operating.directory import Person
from pbem.store.games import Remark
from pbem.store.operating import Report

_OPEN = Report.settled_at.is_(None)


@dataclass(frozen=True, slots=True)
class Reported:
    """`id` is the message's."""

    id: int
    game_id: int
    said_at: datetime
    text: str
    author: Person
    reporters: list[Person]


def count(tx: Transaction) -> int:
    return tx.db.execute(select(func.count(Report.remark_id.distinct())).where(_OPEN)).scalar_one()


def listed(tx: Transaction) -> list[Reported]:
    found = tx.db.scalars(select(Report).where(_OPEN).order_by(Report.remark_id, Report.id)).all()
    return [
        Reported(
            remark.id,
            remark.game_id,
            remark.at,
            redacting.typed(remark.text),
            directory.person(tx, remark.author),
            [directory.person(tx, report.player) for report in reports],
        )
        for remark, reports in groupby(found, lambda report: report.remark)
        if remark.author
    ]


def settle(tx: Transaction, remark_id: int, *, remove: bool) -> Remark:
    remark = tx.db.get(Remark, remark_id)
    if remark:
        log.lock(tx, remark.game_id)
    reports = tx.db.scalars(select(Report).where(_OPEN, Report.remark_id == remark_id)).all()
    if not (remark and reports):
        raise NotFoundError(_("No report on message %(number)s is open.", number=remark_id))
    for report in reports:
        report.settled_at = tx.now
    if remove:
        remarks.remove(remark)
    return remark
