"""`pbem close-game`: ends a game without a winner."""

import click

from pbem.cli import wiring
from pbem.services.operating import closing


@click.command("close-game")
@click.argument("game_id", metavar="ID")
def close_game(game_id: str) -> None:
    """End an open or running game for good, with no winner and no ratings."""
    site = wiring.open_site()
    with site.writing() as tx:
        game = closing.close(tx, game_id)
    click.echo(f"Game {game.id} is closed. Its players are told by mail.")
