"""`pbem inspect-mail`: how a mail would be read."""

import json
import sys
from pathlib import Path

import click

from pbem.inbound.grammar.commands import Choice
from pbem.inbound.grammar.reply import Certainty
from pbem.inbound.message.limits import MAX_BYTES, RefusedMailError
from pbem.inbound.reading import Reading, read_mail


@click.command("inspect-mail")
@click.argument("files", nargs=-1, required=True)
def inspect_mail(files: tuple[str, ...]) -> None:
    """Print the kind of each mail, and the move or command in it, as JSON. Changes nothing."""
    failed = False
    for file in files:
        try:
            with Path(file).open("rb") as source:
                reading = read_mail(source.read(MAX_BYTES + 1))
            found = _report(reading)
        except (OSError, RefusedMailError) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            found, failed = {"kind": None, "command": None, "error": cause}, True
        click.echo(json.dumps({"file": file, **found}))
    sys.exit(failed)


def _report(reading: Reading) -> dict[str, object]:
    held = reading.certainty is Certainty.HELD and isinstance(reading.request, Choice)
    found = {"kind": reading.kind.value, "command": reading.command, "held": held}
    return found | ({"proposed": reading.proposed} if reading.proposed else {})
