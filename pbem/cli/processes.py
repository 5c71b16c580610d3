"""The two small processes of production: Celery's scheduler, and the listener for replies."""

import logging
import threading
from contextlib import suppress

import click

from pbem.cli import wiring
from pbem.cli.wiring import process
from pbem.inbound.transport import listener
from pbem.services.base import remembered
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


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=process.PORT, default=listener.DEFAULT_PORT, show_default=True)
def listen(host: str, port: int) -> None:
    """Take replies over SMTP or LMTP, and store them for the workers."""
    listening = process.listening(host, port, "--host or --port")
    site = wiring.open_site(service=True)
    with site.writing() as tx:
        remembered.establish(tx)
    process.give_memory_back()
    process.stop_on_signals()
    with suppress(KeyboardInterrupt), listener.running(site, listening):
        logger.info("Taking mail for %s on %s:%s.", site.settings.sender_address, host, port)
        threading.Event().wait()
