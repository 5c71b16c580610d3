"""`pbem backup`: the whole database in one file."""

from pathlib import Path

import click

from pbem.cli import wiring
from pbem.cli.wiring import process, shell
from pbem.services.operating import taking_backups


@click.command()
@click.argument("file", required=False)
def backup(file: str | None) -> None:
    """Write the site as it is at one moment to a new FILE, while it runs.

    Without FILE, the backup is checked and kept with the daily ones.

    The file holds everybody's address and links, and the dice of running games. It does not hold
    the settings or the secret key.
    """
    site = wiring.open_site(migrate=file is None, must_be_in_use=True)
    process.stop_on_signals()  # So that no half file stays behind.
    if file is None:
        new = taking_backups.to_keep(site, shell.actor())
        file, size = str(new.path), new.size
    else:
        size = taking_backups.to_file(site, shell.actor(), Path(file))
    click.echo(f"The backup is in {file} ({size / 1000:,.0f} KB).")
