"""A worker makes the reviews that are due."""

import logging
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import select

from pbem.search.judge.judging import installed
from pbem.search.review.findings import Findings
from pbem.services.archive import scores
from pbem.services.base import leases, outbox
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Site
from pbem.services.games import lookup
from pbem.services.replay import replays
from pbem.services.replay.replays import Source
from pbem.services.review import choosers, course
from pbem.store.mails import MailKind
from pbem.store.reviews import Review

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
LEASE = timedelta(minutes=5)


def review_next(site: Site) -> bool:
    """Reviews one game; False if none was due."""
    with site.writing() as tx:
        ordered = leases.claim(tx, Review, LEASE)
        if ordered is None:
            return False
        ordered.attempts += 1

    findings = None
    if ordered.attempts > MOST_ATTEMPTS:
        logger.error("Gave up review %s.", ordered.id)
    else:
        with suppress(NotFoundError):  # An import that has expired since.
            findings = _findings(site, Source(ordered.game_id, ordered.import_token))

    with site.writing() as tx:
        # Unless its lease has run out meanwhile, and another worker has taken it.
        same = select(Review).filter_by(id=ordered.id, due_at=ordered.due_at)
        review = tx.db.scalar(same.with_for_update())
        if review is None:
            return True
        review.due_at = None
        if findings:
            review.findings, review.judge = findings, installed().version
        if review.game_id is not None:
            outbox.release(tx, MailKind.OVER, review.game_id)
            if findings:
                scores.enter(tx, review.game_id, findings)
    return True


def _findings(site: Site, source: Source) -> Findings:
    with site.reading() as tx:
        turns = replays.unchecked(tx, source).turns
        chosen = choosers.of(tx, lookup.unchecked(tx, source.game_id)) if source.game_id else {}
    # This takes seconds, so it holds no transaction.
    latest = turns.between(max(turns.last - course.MOST_TURNS, 0), turns.last)
    return course.review(list(latest), chosen, installed())
