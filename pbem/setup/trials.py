"""What was played before there was a mailbox. Its addresses may be made up, so it gets no mail."""

from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import func, select

from pbem.i18n import _
from pbem.services.base import remembered
from pbem.services.base.site import Site, Transaction
from pbem.services.mailroom import delivery
from pbem.store.columns import Base
from pbem.store.mails import Fate, Outgoing
from pbem.store.players import Player

_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Trials:
    addresses: list[str]
    """A few of their players'."""
    may_be_real: bool
    """Release 0.1.0 kept no note of its mail server, so only the host can tell."""

    @property
    def notice(self) -> str:
        if not self.may_be_real:
            return _(
                "What you have tried out so far is put away in a backup, so that no made-up address"
                " gets real mail."
            )
        return _(
            "There are players here already, such as %(addresses)s. If they are real, they stay and"
            " get mail. If they were a trial, they are put away in a backup.",
            addresses=", ".join(self.addresses),
        )


def has_no_mailbox(site: Site) -> bool:
    """A site that was only started without its variables still has one."""
    with site.reading() as tx:
        return site.settings.smtp_url is None and "PBEM_SMTP_URL" not in remembered.facts(tx)


def find(site: Site) -> Trials | None:
    """They are surely trials if all the mail that was sent lies in the local mailbox."""
    with site.reading() as tx:
        addresses = list(tx.db.scalars(select(Player.address).order_by(Player.id).limit(_SHOWN)))
        sent = tx.db.scalars(select(func.count()).where(Outgoing.fate == Fate.SENT)).one()
    if not (addresses and has_no_mailbox(site)):
        return None
    return Trials(addresses, delivery.local_mailbox(site.settings).count() < max(sent, 1))


def backup_file(site: Site) -> Path:
    return site.settings.data_dir / f"trial-{site.clock():%Y-%m-%d-%H%M%S}.backup"


def clear(tx: Transaction) -> None:
    for table in reversed(Base.metadata.sorted_tables):
        tx.db.execute(table.delete())
