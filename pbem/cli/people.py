"""The commands that find people, let them in, and shut them out."""

import click

from pbem import i18n
from pbem.cli import wiring
from pbem.cli.wiring import shell
from pbem.services.base import user_input
from pbem.services.operating import acts, directory
from pbem.services.operating.listing import Span

LANGUAGE = click.option(
    "--language",
    type=click.Choice(list(i18n.LANGUAGES)),
    default=i18n.SOURCE_LANGUAGE,
    show_default=True,
    help="For people who are new to the site.",
)


@click.command()
@click.argument("text", default="")
@shell.MOST
def players(text: str, most: int) -> None:
    """List the players with TEXT in their name or address.

    A line has address, name, since when (UTC) and what is special, between tabs.
    """
    with wiring.open_site().reading() as tx:
        part = directory.players(tx, text, Span(most))
    lines = ((each.address, each.name, each.since, each.standing) for each in part.lines)
    shell.print_lines(lines, if_none="Nobody was found.", has_more=bool(part.older))


@click.command()
@click.argument("addresses", metavar="ADDRESS...", nargs=-1, required=True)
@LANGUAGE
def invite(addresses: tuple[str, ...], language: str) -> None:
    """Let people sign up in spite of PBEM_INVITE_ONLY, and tell them by mail."""
    with wiring.open_site().writing() as tx:
        newly = acts.invite(tx, shell.actor(), map(user_input.contact, addresses), language)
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
        player, seats = acts.block(tx, shell.actor(), address)
    known = f"Unfinished games: {seats}." if player.confirmed else "It has no account."
    click.echo(f"{player.address} is blocked. {known}")


@click.command()
@click.argument("address")
def unblock(address: str) -> None:
    """Lift a block. The player's links and keys work again."""
    with wiring.open_site().writing() as tx:
        player = acts.unblock(tx, shell.actor(), address)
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
        player = acts.readdress(tx, shell.actor(), old, new)
    click.echo(f"Mail for {player.name} now goes to {player.address}.")
