"""`pbem listen`: the listener for replies, as a process of its own."""

import logging
import threading
from contextlib import suppress

import click

from pbem.cli import wiring
from pbem.cli.wiring import process
from pbem.inbound.transport import listener

logger = logging.getLogger(__name__)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=process.PORT, default=listener.DEFAULT_PORT, show_default=True)
def listen(host: str, port: int) -> None:
    """Take replies over SMTP or LMTP, and store them for the workers."""
    listening = process.listening(host, port, "--host or --port")
    site = wiring.open_site(service=True)
    process.stop_on_signals()
    with suppress(KeyboardInterrupt), listener.running(site, listening):
        logger.info("Taking mail for %s on %s:%s.", site.settings.sender_address, host, port)
        threading.Event().wait()
