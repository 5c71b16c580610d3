"""`pbem backup`: the whole database in one file."""

from pathlib import Path

import click

from pbem.cli import wiring
from pbem.services.operating import backing_up
from pbem.store.backups.errors import BackupError


@click.command()
@click.argument("file")
def backup(file: str) -> None:
    """Write the site as it is at one moment to a new FILE, while it runs.

    The file holds everybody's address and links, and the dice of running games. It does not hold
    the settings or the secret key.
    """
    site, _celery = wiring.open_site(migrate=False)
    wiring.stop_on_signals()  # So that no half file stays behind.
    try:
        size = backing_up.back_up(site, Path(file))
    except BackupError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"The backup is in {file} ({size / 1000:,.0f} KB).")
