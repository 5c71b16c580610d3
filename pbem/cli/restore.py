"""`pbem restore`: a backup into an empty database."""

from pathlib import Path

import click

from pbem.cli import wiring
from pbem.services.operating import restoring


@click.command()
@click.argument("file")
@click.option(
    "--moving",
    is_flag=True,
    help="The old site was stopped before the backup, so nobody needs a turn mail again.",
)
def restore(file: str, moving: bool) -> None:
    """Load a backup into an empty SQLite or PostgreSQL database, whole or not at all."""
    site = wiring.open_site(migrate=False, may_be_new=True)
    done = restoring.restore(site, Path(file), moving=moving)
    click.echo(f"Restored {done.rows} rows, as of {done.made_at:%Y-%m-%d %H:%M} UTC.")
    if done.asked_again:
        click.echo(f"Open decisions that are announced again at the start: {done.asked_again}.")
