"""`pbem beat`: Celery's scheduler."""

import logging
from contextlib import suppress

import click

from pbem.cli import wiring
from pbem.cli.wiring import process
from pbem_worker import app as celery_app
from pbem_worker import schedule

logger = logging.getLogger(__name__)


@click.command()
def beat() -> None:
    """Tell the workers when to look at clocks, retries and the IMAP mailbox. One is enough."""
    site = wiring.open_site(wiring.production_settings(), service=True)
    site.database.engine.dispose()  # It has only checked the database, and needs it no more.
    process.stop_on_signals()
    with suppress(KeyboardInterrupt):
        logger.info("Beating for %s.", ", ".join(schedule.timers(site.settings)))
        schedule.run_beat(celery_app.create(site.settings), site.settings)
