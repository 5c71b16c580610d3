"""`pbem web`: the site under gunicorn."""

import click

from pbem.cli import wiring
from pbem.cli.wiring import process
from pbem.settings import DEFAULT_PORT
from pbem.web import server
from pbem.web.app import create_app


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=process.PORT, default=DEFAULT_PORT, show_default=True)
@click.option("--processes", type=click.IntRange(1, 256), default=2, show_default=True)
def web(host: str, port: int, processes: int) -> None:
    """Serve the site with gunicorn, for a proxy with TLS to stand in front of."""
    settings = wiring.production_settings()
    listening = process.listening(host, port, "--host or --port")
    site = wiring.open_site(settings, service=True)
    site.database.engine.dispose()  # No connection may be shared across the fork.
    server.run(lambda: create_app(site, at_once=server.AT_ONCE), listening, processes)
