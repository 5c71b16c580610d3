"""`pbem log`: what the operators have done."""

import click

from pbem.cli import wiring
from pbem.cli.wiring import shell
from pbem.services.operating import journal
from pbem.services.operating.listing import Span


@click.command()
@shell.MOST
def log(most: int) -> None:
    """Print the operators' acts of the last year: when (UTC), who and what, between tabs."""
    with wiring.open_site().reading() as tx:
        part = journal.listed(tx, Span(most))
    lines = ((each.at, each.who, each.what) for each in part.lines)
    shell.print_lines(lines, if_none="Nothing is logged.", has_more=bool(part.older))
