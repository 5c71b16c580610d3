"""`pbem operators`: who may use the operator's pages."""

import click

from pbem.cli import wiring
from pbem.cli.wiring import shell
from pbem.services.accounts.operators import addresses
from pbem.services.operating import acts


@click.group()
def operators() -> None:
    """Name the accounts that may use the operator's pages, besides those of PBEM_OPERATORS."""


@operators.command("list")
def list_operators() -> None:
    """Print a line an operator: the address, and what has named it."""
    with wiring.open_site().reading() as tx:
        named = tx.site.settings.operators
        lines = [(a, "PBEM_OPERATORS" if a in named else "command") for a in addresses(tx)]
    shell.print_lines(lines, if_none="There is none: run `pbem operators add ADDRESS`.")


@operators.command()
@click.argument("address")
def add(address: str) -> None:
    """Let whoever signs in with this address run the site."""
    site = wiring.open_site()
    with site.writing() as tx:
        player = acts.appoint(tx, shell.actor(), address)
    click.echo(f"{player.address} is an operator, at {site.settings.base_url}/operator.")


@operators.command()
@click.argument("address")
def remove(address: str) -> None:
    """Take the right away, at once. The account stays."""
    with wiring.open_site().writing() as tx:
        player = acts.dismiss(tx, shell.actor(), address)
    click.echo(f"{player.address} is no longer an operator.")
