"""`pbem backup`: the whole database in one file."""

from pathlib import Path

import click

from pbem.cli import wiring
from pbem.cli.wiring import process
from pbem.services.operating import backing_up


@click.command()
@click.argument("file")
def backup(file: str) -> None:
    """Write the site as it is at one moment to a new FILE, while it runs.

    The file holds everybody's address and links, and the dice of running games. It does not hold
    the settings or the secret key.
    """
    site = wiring.open_site(migrate=False, must_be_in_use=True)
    process.stop_on_signals()  # So that no half file stays behind.
    size = backing_up.back_up(site, Path(file))
    click.echo(f"The backup is in {file} ({size / 1000:,.0f} KB).")
