"""Waiting mail goes out as soon as the network is back, and has not aged meanwhile."""

from datetime import datetime, timedelta

from sqlalchemy import exists, select, update

from pbem.mail.addresses import Addresses
from pbem.mail.smtp import Smtp
from pbem.services.base.site import Queue, Site, Transaction
from pbem.settings import Settings
from pbem.store.mails import Outgoing

LOOK_SECONDS = 10


def look(site: Site) -> None:
    """One greeting asks for all, as trying each mail this often would write each one anew."""
    soon = site.clock() + timedelta(seconds=LOOK_SECONDS)
    pausing = Outgoing.awaits_server, Outgoing.due_at > soon, Outgoing.tried_at.is_not(None)
    with site.reading() as tx:
        any_pauses = tx.db.scalar(select(exists().where(*pausing)))
    if any_pauses and server_answers(site.settings):
        with site.writing() as tx:
            free = select(Outgoing.id).where(*pausing).with_for_update(skip_locked=True)
            tx.db.execute(update(Outgoing).where(Outgoing.id.in_(free)).values(due_at=tx.now))
            tx.to_wake.add(Queue.MAIL)


def server_answers(settings: Settings) -> bool:
    if settings.smtp_url is None:
        return True
    return Smtp(settings.smtp_url, Addresses(settings).domain, settings.timeout_seconds).greets()


def after_outage(tx: Transaction, since: datetime) -> None:
    unsent = select(Outgoing).where(Outgoing.due_at.is_not(None))
    for mail in tx.db.scalars(unsent.with_for_update(skip_locked=True)):
        mail.created_at += tx.now - max(since, mail.created_at)
