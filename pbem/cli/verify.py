"""`pbem verify`: replays a record, and checks every move and roll."""

import click

from pbem.records.reading import MAX_BYTES
from pbem.services.replay import verifying


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option("--commitment", metavar="HEX", help="The value from the game's first mail.")
@click.option("--fingerprint", metavar="HEX", help="The value from the game's last mail.")
def verify(file: str, commitment: str | None, fingerprint: str | None) -> None:
    """Check a record, as text or JSON. Exits with 1 and names the first thing that differs."""
    try:
        with click.open_file(file, "rb") as source:
            verdict = verifying.check(source.read(MAX_BYTES + 1), commitment, fingerprint)
    except OSError as error:
        raise click.FileError(file, error.strerror) from None
    for finding in verdict.findings:
        click.echo(f"{'ok' if finding.checked else 'not checked'}: {finding.text}")
