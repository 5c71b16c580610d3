import json
from urllib.parse import urlsplit

from sqlalchemy import func, select

from pbem.mail.smtp import NotSentError
from pbem.services.accounts import api_keys
from pbem.services.mailroom import delivery
from pbem.store.columns import Base
from tests.archive.playing import player


class Refusing:
    """A mail server in trouble."""

    def __init__(self, says="421 try later"):
        self.says, self.parcels = says, []

    def send(self, parcel):
        self.parcels.append(parcel)
        raise NotSentError(self.says.format(sender=parcel.sender))


def send_all(world, transport):
    while delivery.send_next(world.site, transport):
        pass
    return transport


def ask_to_sign_in(world, name, **fields):
    return world.browser().submit("/sign-in", address=f"{name}@example.org", **fields)


def api_key(world, name):
    """The headers of a request with a new key."""
    with world.site.writing() as tx:
        return {"Authorization": f"Bearer {api_keys.create(tx, player(tx, name), 'bot')}"}


def status(pbem, exits):
    return json.loads(pbem("status", "--json", exits=exits))


def count(world, table):
    with world.site.reading() as tx:
        return tx.db.scalar(select(func.count()).select_from(table))


def path(link):
    return urlsplit(link).path


def other_kind(world):
    return "sqlite" if world.site.database.engine.name == "postgresql" else "postgresql"


def contents(world):
    with world.site.reading() as tx:
        return {
            name: tx.db.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in Base.metadata.tables.items()
        }
