"""`pbem worker`: Celery workers on Redis."""

import logging
import time
from contextlib import suppress

import click

from pbem.cli import wiring
from pbem.cli.wiring import process
from pbem.services.base import remembered
from pbem.settings import SetupError
from pbem_worker import tasks, workers

logger = logging.getLogger(__name__)


@click.command()
@click.option(
    "--queue",
    "queues",
    multiple=True,
    help="Serve only this queue; may be repeated. There are mail, inbound, think, webhook, draw,"
    " sweep, tidy and, with PBEM_IMAP_URL, imap.",
)
def worker(queues: tuple[str, ...]) -> None:
    """Send and read mail, and do all other background work. Start as many as you need."""
    site = wiring.open_site(wiring.production_settings(), service=True)
    known = tasks.queues(site.settings)
    if unknown := [queue for queue in queues if queue not in known]:
        raise SetupError(f"There is no queue {unknown[0]}: choose from {', '.join(known)}.")
    chosen = [queue for queue in known if queue in (queues or known)]
    remembered.adopt(site)
    process.give_memory_back()
    process.stop_on_signals()
    with (
        suppress(KeyboardInterrupt),
        workers.running(site, chosen) as threads,
        process.stopping_with(threads),
    ):
        logger.info("Working on %s.", ", ".join(chosen))
        while True:
            time.sleep(1)
