"""`pbem close-game`: ends a game without a winner."""

import click

from pbem.cli import wiring
from pbem.services.operating import closing
from pbem.store.columns import LARGEST_ID


@click.command("close-game")
@click.argument("game_id", metavar="ID", type=click.IntRange(1, LARGEST_ID))
def close_game(game_id: int) -> None:
    """End an open or running game for good, with no winner and no ratings."""
    site = wiring.open_site()
    with site.writing() as tx:
        game = closing.close(tx, game_id)
    click.echo(f"Game {game.id} is closed. Its players are told by mail.")
