"""`pbem close-game`: ends a game without a winner."""

import click

from pbem.cli import wiring
from pbem.services.errors import RefusedError
from pbem.services.operating import closing


@click.command("close-game")
@click.argument("game_id", metavar="ID")
def close_game(game_id: str) -> None:
    """End an open or running game for good, with no winner and no ratings."""
    site, _celery = wiring.open_site()
    try:
        with site.writing() as tx:
            game = closing.close(tx, game_id)
    except RefusedError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Game {game.id} is closed. Its players are told by mail.")
