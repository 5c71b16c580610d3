"""`pbem new-game`: the operator sets up a table."""

import json

import click

from pbem import i18n
from pbem.cli import wiring
from pbem.mail.addresses import Addresses
from pbem.services.base import user_input
from pbem.services.lobby import hosting
from pbem.store.games import Absence, Access


@click.command("new-game")
@click.argument("players", nargs=-1, required=True)
@click.option("--start", is_flag=True, help="Seat everybody and start, instead of inviting.")
@click.option("--title", default="")
@click.option(
    "--access",
    type=click.Choice([access.value for access in Access]),
    default=Access.INVITATION.value,
    show_default=True,
    help="Anybody may watch and join; anybody may watch; or nobody else may see the game.",
)
@click.option("--hints/--no-hints", default=True, help="Suggest moves in the turn mails.")
@click.option("--move-hours", default=72, show_default=True, help="12 to 336, or 0 for no clock.")
@click.option("--weekends-off", is_flag=True, help="Stop the clocks on Saturdays and Sundays.")
@click.option(
    "--absence",
    type=click.Choice([absence.value for absence in Absence]),
    default=Absence.COMPUTER.value,
    show_default=True,
    help="What becomes of a seat after three timeouts in a row.",
)
@click.option(
    "--language",
    type=click.Choice(list(i18n.LANGUAGES)),
    default=i18n.SOURCE_LANGUAGE,
    show_default=True,
    help="For players who are new to the site.",
)
def new_game(
    players: tuple[str, ...],
    start: bool,
    title: str,
    access: str,
    hints: bool,
    move_hours: int,
    weekends_off: bool,
    absence: str,
    language: str,
) -> None:
    """Create a game and print its id and URL as JSON.

    A player is an address, "Name <address>", bot:easy, bot:medium or bot:strong.
    The first person is the host.
    """
    site = wiring.open_site()
    with i18n.speaking(language), site.writing() as tx:
        guests = [guest for text in players for guest in user_input.guests(text)]
        options = hosting.Options(
            title, Access(access), hints, move_hours or None, weekends_off, Absence(absence)
        )
        game = hosting.arrange(tx, guests, options, start=start)
    click.echo(json.dumps({"id": game.id, "url": Addresses(site.settings).game(game.id)}))
