"""A site remembers how it sends and where it lives. A process that disagrees holds its work.

A setting with another value was changed on purpose, so the process that starts with it has the
last word. One that is missing was more likely forgotten, and its default would lose mail.
"""

import logging
from collections.abc import Iterable
from datetime import timedelta

from pbem.servers import MailServer
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Site, Transaction
from pbem.settings import Settings
from pbem.store import locks
from pbem.store.setup import Setup

logger = logging.getLogger(__name__)

_SETTINGS = (
    "smtp_url",
    "imap_url",
    "base_url",
    "mail_from",
    "plain_addresses",
    "mail_only",
    "dkim_key",
)
_REPEATED = timedelta(seconds=30)


def adopt(site: Site) -> None:
    """For a process that starts to send. A site that remembers nothing takes what it sees."""
    with site.writing() as tx:
        setup = establish(tx)
        if not lack(tx):
            setup.facts = {name: fact for name, fact in _given(site.settings).items() if fact}
            setup.hold = setup.held_at = None


def hand_over(tx: Transaction) -> None:
    """To settings that were just saved. A process that still has others holds its work."""
    setup = establish(tx)
    known = setup.facts | {name: fact for name, fact in _given(tx.site.settings).items() if fact}
    if known != setup.facts:
        setup.facts, setup.held_at = known, tx.now
        setup.hold = "Mail and clocks are held until the service has started with the new settings."


def establish(tx: Transaction) -> Setup:
    """Marks the database as a site's. Processes that start together take turns."""
    locks.take(tx.db.connection(), locks.Lock.SETUP)
    if tx.db.get(Setup, 1) is None:
        tx.db.add(Setup(id=1, facts={}))
    return tx.db.get_one(Setup, 1)


def forget(tx: Transaction, names: Iterable[str]) -> None:
    """Processes without these settings then go on."""
    known = facts(tx)
    unwanted = {f"PBEM_{name.upper().removeprefix('PBEM_')}" for name in names}
    if unknown := sorted(unwanted - known.keys()):
        raise NotFoundError(
            f"The site does not remember {unknown[0]}. It remembers: {', '.join(known) or 'none'}."
        )
    setup = tx.db.get_one(Setup, 1)
    setup.facts = {name: fact for name, fact in known.items() if name not in unwanted}
    setup.hold = setup.held_at = None


def facts(tx: Transaction) -> dict[str, str]:
    setup = tx.db.get(Setup, 1)
    return setup.facts if setup else {}


def lack(tx: Transaction) -> str | None:
    """Which remembered settings this process is without, and how to mend that."""
    known, given = facts(tx), _given(tx.site.settings)
    if lacking := [name for name in known if name not in given]:
        named = ", ".join(f"{name} ({known[name]})" for name in lacking)
        return (
            f"lacks {named}, with which this site has run: start it with the site's settings,"
            f" or run `pbem forget {' '.join(lacking)}` if that is meant"
        )
    return None


def disagreement(tx: Transaction) -> str | None:
    known, given = facts(tx), _given(tx.site.settings)
    other = ", ".join(name for name in known if given.get(name) != known[name])
    outdated = f"has another {other} than the one that started last: restart it"
    return (lack(tx) or outdated) if other else None


def holds(site: Site) -> bool:
    """Whether this process must send nothing and let no time run out. It then says why."""
    with site.reading() as tx:
        wrong, known = disagreement(tx), hold(tx, within=_REPEATED)
    if wrong and not known:
        with site.writing() as tx:
            setup = tx.db.get_one(Setup, 1)
            setup.hold, setup.held_at = f"Mail and clocks are held. A process {wrong}.", tx.now
        logger.error("Mail and clocks are held. This process %s.", wrong)
    return wrong is not None


def hold(tx: Transaction, within: timedelta = 4 * _REPEATED) -> str | None:
    """Why any process is holding its work."""
    setup = tx.db.get(Setup, 1)
    return setup.hold if setup and setup.held_at and tx.now - setup.held_at < within else None


def _given(settings: Settings) -> dict[str, str]:
    """One that is given its default has no fact to remember."""
    return {
        f"PBEM_{name.upper()}": "" if value == Settings.model_fields[name].default else _fact(value)
        for name in _SETTINGS
        if name in settings.model_fields_set
        for value in [getattr(settings, name)]
    }


def _fact(value: object) -> str:
    if isinstance(value, MailServer):
        return f"{value.user} at {value.host}:{value.port}".removeprefix(" at ")
    return "on" if value is True else str(value)
