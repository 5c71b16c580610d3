"""`pbem mail`: what became of mail, and trying it again."""

from dataclasses import astuple

import click

from pbem.cli import wiring
from pbem.cli.wiring import shell
from pbem.services.accounts import players
from pbem.services.operating import acts, failures, mail_log
from pbem.services.operating.listing import Span
from pbem.services.operating.mail_log import Way


@click.group()
def mail() -> None:
    """See what became of mail, and retry what is failing or was given up."""


@mail.command("list")
def list_failures() -> None:
    """Print a line a mail: id, state, since when (UTC), kind, address and reason, between tabs."""
    with wiring.open_site().reading() as tx:
        lines = map(astuple, failures.listed(tx))
        shell.print_lines(lines, if_none="No mail is failing or was given up.")


@mail.command()
@click.argument("way", type=click.Choice(Way, case_sensitive=False), default=Way.OUT.value)
@click.option("--player", metavar="ADDRESS", help="Only the mail of this player.")
@shell.MOST
def log(way: Way, player: str | None, most: int) -> None:
    """Print a line a mail: id, when (UTC), kind, address, game, fate and reason, between tabs."""
    with wiring.open_site().reading() as tx:
        part = mail_log.listed(
            tx, way, Span(most), of=players.named(tx, player) if player else None
        )
    lines = ((m.id, m.at, m.kind, m.address, m.game_id, m.fate, m.reason) for m in part.lines)
    shell.print_lines(lines, if_none="There is no such mail.", has_more=bool(part.older))


@mail.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="All that `pbem mail list` shows.")
def retry(ids: tuple[str, ...], everything: bool) -> None:
    """Have the workers try mails again, now and with all their attempts anew."""
    if bool(ids) == everything:
        raise click.ClickException("Give either ids from `pbem mail list`, or --all.")
    site = wiring.open_site()
    with site.writing() as tx:
        count = acts.retry(tx, shell.actor(), ids)
    click.echo(f"Mails to be tried again: {count}.")
