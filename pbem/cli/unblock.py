"""`pbem unblock`: lifts a block."""

import click

from pbem.cli import wiring
from pbem.services.operating import people


@click.command()
@click.argument("address")
def unblock(address: str) -> None:
    """Lift a block. The player's links and keys work again."""
    site = wiring.open_site()
    with site.writing() as tx:
        player = people.unblock(tx, address)
    click.echo(f"{player.address} is no longer blocked.")
