"""`pbem receive`: one mail from a mail server's pipe."""

import sys
from typing import NoReturn

import click

from pbem.cli import wiring
from pbem.inbound.message.limits import MAX_BYTES, Excess, RefusedMailError
from pbem.inbound.transport import intake

# From sysexits.h: the server bounces on the first, and keeps the mail on the second.
EX_DATAERR = 65
EX_TEMPFAIL = 75


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:  # The operator's slip, for which no mail may bounce.
            _fail(error.format_message(), EX_TEMPFAIL)


@click.command(cls=_Command)
@click.option("--sender", help="The envelope sender; empty for a bounce.")
@click.option("--recipient", "recipients", multiple=True, help="An envelope recipient.")
def receive(sender: str | None, recipients: tuple[str, ...]) -> None:
    """Store the mail on standard input for the workers.

    Exits with 0 once it is stored, 65 if it is refused for good, 75 if it should be tried again.
    """
    raw = sys.stdin.buffer.read(MAX_BYTES + 1)
    if not raw.strip():
        _fail("There is no mail on standard input.", EX_DATAERR)
    if len(raw) > MAX_BYTES:
        _fail(str(RefusedMailError(Excess.SIZE)), EX_DATAERR)
    try:
        intake.accept(wiring.open_site(must_be_in_use=True), raw, sender, recipients)
    except RefusedMailError as error:
        _fail(str(error), EX_DATAERR)
    except Exception as error:  # Any other exit code would make the server throw the mail away.
        _fail(f"The mail could not be stored: {str(error).partition(chr(10))[0]}", EX_TEMPFAIL)


def _fail(message: str, code: int) -> NoReturn:
    click.echo(message, err=True)
    sys.exit(code)
