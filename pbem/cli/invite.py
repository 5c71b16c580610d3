"""`pbem invite`: lets people into a site that is by invitation."""

import click

from pbem import i18n
from pbem.cli import wiring
from pbem.services.operating import people


@click.command()
@click.argument("addresses", metavar="ADDRESS...", nargs=-1, required=True)
@click.option(
    "--language",
    type=click.Choice(list(i18n.LANGUAGES)),
    default=i18n.SOURCE_LANGUAGE,
    show_default=True,
    help="Of the mail to people who are new to the site.",
)
def invite(addresses: tuple[str, ...], language: str) -> None:
    """Let people sign up in spite of PBEM_INVITE_ONLY, and tell them by mail."""
    site = wiring.open_site()
    with site.writing() as tx:
        newly = people.invite(tx, addresses, language)
    for address, is_new in newly.items():
        click.echo(f"{address} {'is invited' if is_new else 'may sign in already'}.")
