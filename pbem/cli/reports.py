"""`pbem reports`: the messages that players have reported."""

import click

from pbem.cli import wiring
from pbem.cli.wiring import shell
from pbem.services.operating import acts
from pbem.services.operating.reports import listed
from pbem.store.columns import LARGEST_ID

_ID = click.argument("remark_id", metavar="ID", type=click.IntRange(1, LARGEST_ID))


@click.group()
def reports() -> None:
    """List reported messages, and remove them or let them stand."""


@reports.command("list")
def list_reports() -> None:
    """Print a line a message: id, when (UTC), game, author, reporters and text, between tabs."""
    with wiring.open_site().reading() as tx:
        found = listed(tx)
    lines = (
        (each.id, each.said_at, each.game_id, each.author.address, reporters, each.text)
        for each in found
        for reporters in [", ".join(person.address for person in each.reporters)]
    )
    shell.print_lines(lines, if_none="No report is open.")


@reports.command()
@_ID
def remove(remark_id: int) -> None:
    """Remove a reported message. Its table reads that the operator did so."""
    with wiring.open_site().writing() as tx:
        acts.settle_report(tx, shell.actor(), remark_id, remove=True)
    click.echo("The message is removed.")


@reports.command()
@_ID
def dismiss(remark_id: int) -> None:
    """Let a reported message stand."""
    with wiring.open_site().writing() as tx:
        acts.settle_report(tx, shell.actor(), remark_id, remove=False)
    click.echo("The message stays.")
