"""Asking for a review, and finding the one that is there."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from pbem.i18n import _
from pbem.search.judge.judging import installed
from pbem.search.review.findings import Findings
from pbem.services.base import limits
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Queue, Transaction
from pbem.services.games import log
from pbem.services.replay.replays import Replay, Source
from pbem.store.records import Import
from pbem.store.reviews import Review

FROM_CLIENT = limits.Limit("reviews-from", 10, limits.HOUR)
MOST_WAITING = 10
MOST_SEATS = 24

# What Python needs for a judged turn, and for each seat in it, rounded up.
_TURN_BYTES, _SEAT_BYTES = 1000, 200


@dataclass(frozen=True, slots=True)
class Standing:
    findings: Findings | None = None
    judge: str | None = None
    waiting: bool = False
    failed: bool = False

    @property
    def can_be_ordered(self) -> bool:
        return not self.waiting and self.judge != installed().version


def standing(tx: Transaction, source: Source) -> Standing:
    """A game that runs has no review. The findings are read once, and then kept on the shelf."""
    review = tx.db.scalar(select(Review).where(_of(source)))
    if review is None:
        return Standing()
    waiting = review.due_at is not None
    if review.judge is None:
        return Standing(waiting=waiting, failed=not waiting)
    key = source, review.id, review.judge
    findings = tx.site.shelf.get(key)
    if not isinstance(findings, Findings):
        findings = review.findings
        assert findings
        size = _TURN_BYTES + _SEAT_BYTES * len(findings.turns[0].after)
        tx.site.shelf.put(key, findings, size * len(findings.turns))
    return Standing(findings, review.judge, waiting)


def order(tx: Transaction, replay: Replay, client: str) -> None:
    """Costs the client nothing if this judge's review is there already, or on its way."""
    if not replay.over:
        raise RefusedError(_("A game is reviewed once it is over."))
    if len(replay.table) > MOST_SEATS:
        raise RefusedError(
            _("A game with more than %(limit)s seats cannot be reviewed.", limit=MOST_SEATS)
        )
    source = replay.source
    # So that of two who ask at once, the second finds the order of the first.
    if source.game_id is None:
        tx.db.execute(select(Import.id).filter_by(token=source.token).with_for_update())
    else:
        log.lock(tx, source.game_id)
    if not standing(tx, source).can_be_ordered:
        return
    queued = select(func.count()).where(Review.due_at.is_not(None))
    if tx.db.execute(queued).scalar_one() >= MOST_WAITING:
        raise TooOftenError(_("Too many games wait for a review. Please try again in a minute."))
    if not FROM_CLIENT.allows(tx, client):
        raise TooOftenError(
            _(
                "You can have %(limit)s games reviewed in an hour. Please try again later.",
                limit=FROM_CLIENT.most,
            )
        )
    review = tx.db.scalar(select(Review).where(_of(source)))
    review = review or Review(game_id=source.game_id, import_token=source.token)
    review.due_at, review.attempts = tx.now, 0
    tx.db.add(review)
    tx.to_wake.add(Queue.DRAW)


def _of(source: Source) -> ColumnElement[bool]:
    if source.game_id is None:
        return Review.import_token == source.token
    return Review.game_id == source.game_id
