"""Forgets mail and webhook calls that were dealt with long ago."""

from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import delete, select
from sqlalchemy.orm import InstrumentedAttribute

from pbem.mail.addresses import Addresses
from pbem.services.base.site import Site, Transaction
from pbem.services.mailroom import delivery
from pbem.store.mails import Call, Fate, Incoming, MailKind, Outgoing, ReplyKey

# Each batch is a transaction, so that players' moves get in between. The next run takes the rest.
BATCH = 500
MOST_BATCHES = 100


def purge(site: Site) -> None:
    before = site.clock() - timedelta(days=site.settings.keep_mail_days)
    for batch in (
        _outgoing,
        partial(_finished, Incoming, Incoming.received_at),
        partial(_finished, Call, Call.created_at),
    ):
        for _ in range(MOST_BATCHES):
            with site.writing() as tx:
                if batch(tx, before) < BATCH:
                    break
    delivery.local_mailbox(site.settings).purge(before)


def _outgoing(tx: Transaction, before: datetime) -> int:
    old = select(Outgoing).where(
        Outgoing.fate.in_(Fate),
        Outgoing.owed_since < before,
        Outgoing.tried_at.is_(None) | (Outgoing.tried_at < before),
    )
    mails = tx.db.scalars(old.limit(BATCH).with_for_update(skip_locked=True)).all()
    tx.db.add_all(
        ReplyKey(key=mail.key, player_id=mail.player_id, game_id=mail.game_id)
        for mail in mails
        if _takes_replies_by_key(tx, mail)
    )
    tx.db.execute(delete(Outgoing).where(Outgoing.id.in_([mail.id for mail in mails])))
    return len(mails)


def _takes_replies_by_key(tx: Transaction, mail: Outgoing) -> bool:
    """Otherwise a token stands in its reply address. Without a site, "stop" always goes by key."""
    has_token = (
        mail.ask_id
        or mail.details.keys() & {"token", "tournament"}
        or mail.kind is MailKind.INVITATION
    )
    by_reply = Addresses(tx.site.settings).by_reply
    return mail.fate is not Fate.DROPPED and (by_reply or not has_token)


def _finished(
    table: type[Incoming | Call],
    since: InstrumentedAttribute[datetime],
    tx: Transaction,
    before: datetime,
) -> int:
    old = select(table.id).where(table.due_at.is_(None), since < before)
    ids = tx.db.scalars(old.limit(BATCH).with_for_update(skip_locked=True)).all()
    tx.db.execute(delete(table).where(table.id.in_(ids)))
    return len(ids)
