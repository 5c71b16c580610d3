"""The commands that list, set up, close, export, check and rate games."""

import json
from typing import Any

import click

from pbem import i18n
from pbem.cli import wiring
from pbem.cli.wiring import shell
from pbem.mail.addresses import Addresses
from pbem.records import json_format, text_format
from pbem.records.reading import MAX_BYTES
from pbem.services.archive import ratings
from pbem.services.base import user_input
from pbem.services.games import lookup
from pbem.services.lobby import hosting
from pbem.services.operating import acts, directory, journal
from pbem.services.operating.listing import Span
from pbem.services.replay import records, verifying
from pbem.store.columns import LARGEST_ID
from pbem.store.games import Absence, Access
from pbem.store.operating import Deed

_GAME_ID = click.argument("game_id", metavar="ID", type=click.IntRange(1, LARGEST_ID))


@click.command("new-game")
@click.argument("players", nargs=-1, required=True)
@click.option("--start", is_flag=True, help="Seat everybody and start, instead of inviting.")
@click.option("--title", default="")
@click.option(
    "--access",
    type=click.Choice(Access, case_sensitive=False),
    default=Access.INVITATION.value,
    show_default=True,
    help="Anybody may watch and join; anybody may watch; or nobody else may see the game.",
)
@click.option("--hints/--no-hints", default=True, help="Suggest moves in the turn mails.")
@click.option("--move-hours", default=72, show_default=True, help="12 to 336, or 0 for no clock.")
@click.option("--weekends-off", is_flag=True, help="Stop the clocks on Saturdays and Sundays.")
@click.option(
    "--absence",
    type=click.Choice(Absence, case_sensitive=False),
    default=Absence.COMPUTER.value,
    show_default=True,
    help="What becomes of a seat after three timeouts in a row.",
)
@click.option(
    "--latecomers/--no-latecomers",
    default=True,
    show_default=True,
    help="Whether more players may join after the start.",
)
@click.option(
    "--language",
    type=click.Choice(list(i18n.LANGUAGES)),
    help="For people who are new to the site. Without it they get the host's, or English.",
)
def new_game(
    players: tuple[str, ...], start: bool, move_hours: int, language: str | None, **choices: Any
) -> None:
    """Create a game and print its id and URL as JSON.

    A player is an address, "Name <address>", bot:easy, bot:medium, bot:strong or bot:master.
    The first person is the host.
    """
    site = wiring.open_site()
    with i18n.speaking(language or i18n.SOURCE_LANGUAGE), site.writing() as tx:
        guests = [guest for text in players for guest in user_input.guests(text)]
        options = hosting.Options(move_hours=move_hours or None, **choices)
        game = hosting.arrange(tx, guests, options, start=start, language=language)
        journal.note(tx, shell.actor(), Deed.NEW_GAME, game_id=game.id)
    click.echo(json.dumps({"id": game.id, "url": Addresses(site.settings).game(game.id)}))


@click.command()
@click.argument("text", default="")
@shell.MOST
def games(text: str, most: int) -> None:
    """List the unfinished games, or all with TEXT as their number, or in a title or player.

    A line has id, title, players and status, between tabs.
    """
    with wiring.open_site().reading() as tx:
        part = directory.games(tx, text, Span(most))
    lines = (
        (table.id, table.title, ", ".join(seated), table.status)
        for table in part.lines
        for seated in [[s.person.address if s.person else s.name for s in table.seats]]
    )
    shell.print_lines(lines, if_none="No game was found.", has_more=bool(part.older))


@click.command("hand-seat")
@_GAME_ID
@click.argument("holder")
@click.argument("heir")
def hand_seat(game_id: int, holder: str, heir: str) -> None:
    """Give the seat of the address HOLDER in a running game to the address HEIR.

    Both are told. The seat's notes and standing orders are erased, and its links stop working.
    """
    with wiring.open_site().writing() as tx:
        player = acts.hand_seat(tx, shell.actor(), game_id, holder, heir)
    click.echo(f"The seat in game {game_id} now belongs to {player.address}.")


@click.command("close-game")
@_GAME_ID
def close_game(game_id: int) -> None:
    """End an open or running game for good, with no winner and no ratings."""
    with wiring.open_site().writing() as tx:
        game = acts.close_game(tx, shell.actor(), game_id)
    click.echo(f"Game {game.id} is closed. Its players are told by mail, if they take any.")


@click.command()
@_GAME_ID
@click.option("--json", "as_json", is_flag=True, help="Write JSON instead of text.")
def export(game_id: int, as_json: bool) -> None:
    """Write a game's record. That of a running game has no seed."""
    with wiring.open_site().reading() as tx:
        record = records.of(tx, lookup.unchecked(tx, game_id))
    write = json_format.write if as_json else text_format.write
    # As bytes, so that it is UTF-8 whatever the terminal's encoding.
    click.echo(write(record).encode(), nl=False)


@click.command("rebuild-ratings")
def rebuild_ratings() -> None:
    """Compute every player's totals and rating anew from the finished games.

    It is one transaction: the pages show the old figures until it is done.
    """
    with wiring.open_site().writing() as tx:
        games, players = ratings.rebuild(tx)
        journal.note(tx, shell.actor(), Deed.REBUILD_RATINGS)
    click.echo(f"Finished games: {games}. Rated players: {players}.")


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option("--commitment", metavar="HEX", help="The value from the game's first mail.")
@click.option("--fingerprint", metavar="HEX", help="The value from the game's last mail.")
def verify(file: str, commitment: str | None, fingerprint: str | None) -> None:
    """Check a record, as text or JSON. Exits with 1 and names the first thing that differs."""
    try:
        with click.open_file(file, "rb") as source:
            verdict = verifying.check(source.read(MAX_BYTES + 1), commitment, fingerprint)
    except OSError as error:
        raise click.FileError(file, error.strerror) from None
    for finding in verdict.findings:
        click.echo(f"{'ok' if finding.checked else 'not checked'}: {finding.text}")
