"""`pbem export`: a game's record, on standard output."""

import click

from pbem.cli import wiring
from pbem.records import json_format, text_format
from pbem.services.games import lookup
from pbem.services.replay import records
from pbem.store.columns import LARGEST_ID


@click.command()
@click.argument("game_id", metavar="ID", type=click.IntRange(1, LARGEST_ID))
@click.option("--json", "as_json", is_flag=True, help="Write JSON instead of text.")
def export(game_id: int, as_json: bool) -> None:
    """Write a game's record. That of a running game has no seed."""
    site = wiring.open_site()
    with site.reading() as tx:
        record = records.of(tx, lookup.unchecked(tx, game_id))
    write = json_format.write if as_json else text_format.write
    # As bytes, so that it is UTF-8 whatever the terminal's encoding.
    click.echo(write(record).encode(), nl=False)
