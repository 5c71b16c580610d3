"""`pbem mail`: mail that is failing or was given up."""

import click

from pbem.cli import wiring
from pbem.services.operating import failures


@click.group()
def mail() -> None:
    """List and retry mail that is failing or was given up."""


@mail.command("list")
def list_failures() -> None:
    """Print a line a mail: id, state, since when (UTC), kind, address and reason, between tabs."""
    site = wiring.open_site()
    each = None
    with site.reading() as tx:
        for each in failures.listed(tx):
            since = f"{each.since:%Y-%m-%d %H:%M}"
            click.echo(
                "\t".join((each.id, each.state, since, each.kind, each.address, each.reason))
            )
    if each is None:
        click.echo("No mail is failing or was given up.", err=True)


@mail.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="All that `pbem mail list` shows.")
def retry(ids: tuple[str, ...], everything: bool) -> None:
    """Have the workers try mails again, now and with all their attempts anew."""
    if bool(ids) == everything:
        raise click.ClickException("Give either ids from `pbem mail list`, or --all.")
    site = wiring.open_site()
    with site.writing() as tx:
        count = failures.retry_all(tx) if everything else failures.retry(tx, ids)
    click.echo(f"Mails to be tried again: {count}.")
