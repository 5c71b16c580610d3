"""`pbem forget`: lets the site run without a setting that it has run with."""

import click

from pbem.cli import wiring
from pbem.cli.wiring import shell
from pbem.services.base import remembered
from pbem.services.operating import journal
from pbem.store.operating import Deed


@click.command()
@click.argument("names", metavar="SETTING...", nargs=-1, required=True)
def forget(names: tuple[str, ...]) -> None:
    """Let the site run without a setting that it remembers, such as PBEM_IMAP_URL.

    To give a setting another value, just start the site with it.
    """
    site = wiring.open_site(must_be_in_use=True)
    with site.writing() as tx:
        remembered.forget(tx, names)
        journal.note(tx, shell.actor(), Deed.FORGET, details=", ".join(names))
        left = remembered.facts(tx)
    click.echo(f"Forgotten. The site still remembers: {', '.join(left) or 'nothing'}.")
