"""`pbem rebuild-ratings`: compute the leaderboard anew from the archive."""

import click

from pbem.cli import wiring
from pbem.services.archive import ratings


@click.command("rebuild-ratings")
def rebuild_ratings() -> None:
    """Compute every player's totals and rating anew from the finished games.

    It is one transaction: the pages show the old figures until it is done.
    """
    site = wiring.open_site()
    with site.writing() as tx:
        games, players = ratings.rebuild(tx)
    click.echo(f"Finished games: {games}. Rated players: {players}.")
