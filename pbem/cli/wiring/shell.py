"""What the operator's commands share: who gives them, and how they print a list."""

import getpass
import os
from collections.abc import Iterable
from datetime import datetime

import click

from pbem.services.operating.journal import Actor

MOST = click.option(
    "--most",
    type=click.IntRange(1, 100_000),
    default=50,
    show_default=True,
    help="How many lines at most, the newest first.",
)


def actor() -> Actor:
    try:
        return Actor(shell_user=os.environ.get("SUDO_USER") or getpass.getuser())
    except (KeyError, OSError):  # A container may run under a number that has no name.
        return Actor(shell_user="?")


def print_lines(lines: Iterable[Iterable[object]], *, if_none: str, has_more: bool = False) -> None:
    """Cells are between tabs, and times in UTC. Remarks go to standard error."""
    cells = None
    for cells in lines:
        click.echo("\t".join(map(_cell, cells)))
    if cells is None or has_more:
        click.echo("There are more: raise --most." if has_more else if_none, err=True)


def _cell(value: object) -> str:
    return f"{value:%Y-%m-%d %H:%M}" if isinstance(value, datetime) else str(value or "-")
