"""Whether a database holds a site, and can still be written."""

from sqlalchemy import exists, inspect, select, table

from pbem.services.base.site import Site
from pbem.store.heartbeat import Heartbeat
from pbem.store.players import Player, Tally
from pbem.store.setup import Setup


def try_writing(site: Site) -> None:
    """Raises `DBAPIError`. It commits, since only then is the disk written, and leaves nothing."""
    with site.writing() as tx:
        probe = Tally(subject="health", expires_at=tx.now)
        tx.db.add(probe)
        tx.db.flush()
        tx.db.delete(probe)


def is_in_use(site: Site) -> bool:
    """Empty tables are what any command leaves behind in the wrong place. Any revision will do."""
    with site.reading() as tx:
        names = {each.__tablename__ for each in (Player, Heartbeat, Setup)}
        found = names.intersection(inspect(tx.db.connection()).get_table_names())
        return any(tx.db.scalar(select(exists().select_from(table(name)))) for name in found)
