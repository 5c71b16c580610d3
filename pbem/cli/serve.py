"""`pbem serve`: the whole service in one process."""

import logging
import threading
from contextlib import suppress

import click
from waitress.server import create_server

from pbem import settings as environment
from pbem.cli import wiring
from pbem.cli.wiring import data_folder, process, restarting
from pbem.inbound.transport import listener
from pbem.servers import is_local
from pbem.services.base import remembered
from pbem.services.mailroom import claims
from pbem.settings import DEFAULT_PORT, Settings, SetupError
from pbem.web import giving_way
from pbem.web.app import AT_ONCE, create_app
from pbem_worker import tasks, workers


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Address of the web server.")
@click.option("--port", type=process.PORT, default=DEFAULT_PORT, show_default=True)
@click.option("--mail-host", default="127.0.0.1", show_default=True, help="Address for replies.")
@click.option("--mail-port", type=process.PORT, default=listener.DEFAULT_PORT, show_default=True)
def serve(host: str, port: int, mail_host: str, mail_port: int) -> None:
    """Run the site, the workers, the timers and the listener for replies."""
    process.give_memory_back()
    settings = environment.load()
    _check_reachable(settings, host)
    ports = restarting.ports(host, port, mail_host, mail_port)
    web_socket, mail_socket = ports.copy()  # The servers close theirs.
    url = f"http://{f'[{host}]' if ':' in host else host}:{web_socket.getsockname()[1]}"
    click.get_current_context().with_resource(data_folder.served_alone(settings.data_dir))
    site = wiring.open_site(settings, served_at=url, may_be_new=True)
    remembered.adopt(site)
    held = remembered.holds(site)
    if settings.broker_url is None and not held:  # Or a worker may be sending them.
        claims.release_all(site)

    local_mailbox = settings.smtp_url is None
    app = create_app(site, local_mailbox=local_mailbox)
    app.config["SERVE_OPTIONS"] = ports.options
    server = create_server(
        app,
        sockets=[web_socket],
        threads=AT_ONCE + giving_way.WATCHERS,
        max_request_body_size=8 * 2**20,
        clear_untrusted_proxy_headers=False,  # The local mailbox must see them, to refuse.
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is no fault.
    changed = threading.Event()
    process.stop_on_signals()

    with (
        suppress(KeyboardInterrupt),
        workers.running(site, tasks.queues(site.settings), timers=True) as threads,
        process.stopping_with(threads),
        listener.running(site, mail_socket),
        restarting.watching(settings, changed),
    ):
        click.echo(f"Stein der Weisen is at {site.settings.base_url}")
        if held:
            click.echo("Mail and clocks are held: `pbem status` says why.")
        elif local_mailbox:
            click.echo(f"Mail is not sent, but shown at {site.settings.base_url}/mailbox")
            click.echo(f"To play with others, give it a mailbox at {site.settings.base_url}/setup")
        click.echo(f"Data is kept in {settings.data_dir.resolve()}. Stop with Ctrl-C.")
        server.run()
        server.close()
    if changed.is_set():
        click.echo("Starting anew with the saved settings.")
        restarting.serve_anew(ports, "--host", host, "--mail-host", mail_host)
    click.echo("Stopped.")


def _check_reachable(settings: Settings, host: str) -> None:
    if settings.smtp_url is None and not (is_local(host) and is_local(settings.host)):
        raise SetupError(
            "Set PBEM_SMTP_URL: without it mail goes to a page that shows everybody's links,"
            " which is allowed only while --host and PBEM_BASE_URL are both local."
        )
    if not is_local(host) and "base_url" not in settings.model_fields_set:
        raise SetupError("Set PBEM_BASE_URL to the address at which players reach this site.")
