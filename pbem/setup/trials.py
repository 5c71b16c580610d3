"""What was played before there was a mailbox. Its addresses may be made up, so it gets no mail."""

from pathlib import Path

from sqlalchemy import exists, select

from pbem.i18n import _
from pbem.services.base import remembered
from pbem.services.base.site import Site, Transaction
from pbem.store.columns import Base
from pbem.store.players import Player


def has_no_mailbox(site: Site) -> bool:
    """A site that was only started without its variables still has one."""
    with site.reading() as tx:
        return site.settings.smtp_url is None and "PBEM_SMTP_URL" not in remembered.facts(tx)


def exist(site: Site) -> bool:
    with site.reading() as tx:
        anybody = tx.db.scalar(select(exists().select_from(Player)))
    return bool(anybody) and has_no_mailbox(site)


def backup_file(site: Site) -> Path:
    return site.settings.data_dir / f"trial-{site.clock():%Y-%m-%d-%H%M%S}.backup"


def clear(tx: Transaction) -> None:
    for table in reversed(Base.metadata.sorted_tables):
        tx.db.execute(table.delete())


def question() -> str:
    return _(
        "There are players and games here from trying things out. If they stay, their addresses"
        " get real mail. Otherwise they are put away in a backup."
    )
