"""The commands that let people in, and shut them out."""

import click

from pbem import i18n
from pbem.cli import wiring
from pbem.services.operating import people, readdressing

LANGUAGE = click.option(
    "--language",
    type=click.Choice(list(i18n.LANGUAGES)),
    default=i18n.SOURCE_LANGUAGE,
    show_default=True,
    help="For people who are new to the site.",
)


@click.command()
@click.argument("addresses", metavar="ADDRESS...", nargs=-1, required=True)
@LANGUAGE
def invite(addresses: tuple[str, ...], language: str) -> None:
    """Let people sign up in spite of PBEM_INVITE_ONLY, and tell them by mail."""
    with wiring.open_site().writing() as tx:
        newly = people.invite(tx, addresses, language)
    for address, is_new in newly.items():
        click.echo(f"{address} {'is invited' if is_new else 'may sign in already'}.")


@click.command()
@click.argument("address")
def block(address: str) -> None:
    """Shut an address out, known or not.

    It can no longer sign in, play or be invited, and gets no mail. Its games go on as they do
    for an absent player.
    """
    with wiring.open_site().writing() as tx:
        player, seats = people.block(tx, address)
    known = f"Unfinished games: {seats}." if player.confirmed else "It has no account."
    click.echo(f"{player.address} is blocked. {known}")


@click.command()
@click.argument("address")
def unblock(address: str) -> None:
    """Lift a block. The player's links and keys work again."""
    with wiring.open_site().writing() as tx:
        player = people.unblock(tx, address)
    click.echo(f"{player.address} is no longer blocked.")


@click.command()
@click.argument("old")
@click.argument("new")
def readdress(old: str, new: str) -> None:
    """Replace a player's address, and mail what their games wait for to the NEW one.

    Links that went to the OLD address stop working. If NEW has an account already, that account
    takes over the seats in unfinished games.
    """
    site = wiring.open_site()
    with site.writing() as tx:
        player = readdressing.readdress(tx, old, new)
    click.echo(f"Mail for {player.name} now goes to {player.address}.")
