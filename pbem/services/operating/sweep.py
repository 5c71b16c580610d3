"""The periodic look at the database for work whose wake-up was lost, or whose time has come."""

from datetime import datetime, timedelta

from sqlalchemy import delete, exists, or_, select

from pbem.services.accounts import confirmations
from pbem.services.base import remembered, submissions
from pbem.services.base.site import Queue, Site, Transaction
from pbem.services.mailroom import resuming
from pbem.services.operating import journal, purging
from pbem.services.play import alarms, outages, stand_ins
from pbem.services.replay import imports
from pbem.services.tournaments import lost_time
from pbem.services.waiting_room import rounds
from pbem.store.animations import Animation
from pbem.store.games import Ask
from pbem.store.mails import Call, Incoming, Outgoing
from pbem.store.players import Confirmation, Tally
from pbem.store.reviews import Review
from pbem.store.tournaments import Checkup

DUE = {
    Queue.MAIL: (Outgoing.due_at,),
    Queue.INBOUND: (Incoming.due_at,),
    Queue.THINK: (Ask.due_at, Checkup.due_at),
    Queue.WEBHOOK: (Call.due_at,),
    Queue.DRAW: (Review.due_at, Animation.due_at),
}
# Until then an old link can say that it has expired, and a late reply finds its player.
_KEEP_CONFIRMATIONS = timedelta(days=30)


def sweep(site: Site) -> None:
    # Without its heartbeat, the time of a hold is given back afterwards.
    if not remembered.holds(site) and outages.beat(site, _after_outage):
        alarms.ring(site)
        rounds.make(site)
    with site.reading() as tx:
        due = [
            queue
            for queue, columns in DUE.items()
            if tx.db.scalar(select(or_(*(exists().where(at <= tx.now) for at in columns))))
        ]
    for queue in due:
        site.wake(queue)


def tidy(site: Site) -> None:
    with site.writing() as tx:
        tx.db.execute(delete(Tally).where(Tally.expires_at <= tx.now))
        forgotten = Confirmation.expires_at <= tx.now - _KEEP_CONFIRMATIONS
        tx.db.execute(delete(Confirmation).where(forgotten))
        imports.tidy(tx)
        submissions.tidy(tx)
        journal.tidy(tx)
    if not remembered.holds(site):
        stand_ins.end_long_waits(site)
        with site.writing() as tx:
            lost_time.pay_what_is_owed(tx)
    purging.purge(site)


def _after_outage(tx: Transaction, since: datetime) -> None:
    """All but the games, in the order of their locks."""
    for part in (rounds, lost_time, resuming, confirmations):
        part.after_outage(tx, since)
