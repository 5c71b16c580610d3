"""`pbem unblock`: lifts a block."""

import click

from pbem.cli import wiring
from pbem.services.errors import RefusedError
from pbem.services.operating import people


@click.command()
@click.argument("address")
def unblock(address: str) -> None:
    """Lift a block. The player's links and keys work again."""
    site, _celery = wiring.open_site()
    try:
        with site.writing() as tx:
            player = people.unblock(tx, address)
    except RefusedError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"{player.address} is no longer blocked.")
