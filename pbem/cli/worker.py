"""`pbem worker`: Celery workers on Redis."""

import logging
import time
from contextlib import suppress

import click

from pbem.cli import wiring
from pbem.cli.wiring import process
from pbem.settings import SetupError
from pbem_worker import app as celery_app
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
    work = tasks.by_queue(site)
    if unknown := [queue for queue in queues if queue not in work]:
        raise SetupError(f"There is no queue {unknown[0]}: choose from {', '.join(work)}.")
    chosen = {queue: work[queue] for queue in queues or work}
    process.stop_on_signals()
    with (
        suppress(KeyboardInterrupt),
        workers.running(celery_app.create(site.settings), chosen) as threads,
    ):
        logger.info("Working on %s.", ", ".join(chosen))
        while all(thread.is_alive() for thread in threads):
            time.sleep(1)
        # Better to be restarted than to look alive with a queue that nobody serves.
        raise click.ClickException("A queue's worker has stopped; the log says why.")
