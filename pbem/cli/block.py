"""`pbem block`: shuts a person out."""

import click

from pbem.cli import wiring
from pbem.services.operating import people


@click.command()
@click.argument("address")
def block(address: str) -> None:
    """Shut an address out, known or not.

    It can no longer sign in, play or be invited, and gets no mail. Its games go on as they do
    for an absent player.
    """
    site = wiring.open_site()
    with site.writing() as tx:
        player, seats = people.block(tx, address)
    known = f"Unfinished games: {seats}." if player.confirmed else "It has no account."
    click.echo(f"{player.address} is blocked. {known}")
