"""`pbem status`: how the site is doing."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict

import click

from pbem.cli import wiring
from pbem.services.operating import figures, problems
from pbem.services.operating.figures import Figures


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object instead of text.")
def status(as_json: bool) -> None:
    """Show games, queues and failed mail. Exits with 1 if something is wrong."""
    site = wiring.open_site()
    with site.reading() as tx:
        found = figures.collect(tx)
    wrong = list(problems.find(found, site.settings).values())
    if as_json:
        click.echo(json.dumps({"ok": not wrong, "problems": wrong, **asdict(found)}))
    else:
        for label, text in _rows(found, imap=site.settings.imap_url is not None):
            click.echo(f"{label:<15}{text}")
        click.echo()
        click.echo("\n".join(f"FIX  {problem}" for problem in wrong) or "All is well.")
    sys.exit(1 if wrong else 0)


def _rows(found: Figures, *, imap: bool) -> Iterator[tuple[str, str]]:
    yield "Games", ", ".join(f"{count} {phase}" for phase, count in found.games.items())
    yield "Players", f"{found.players}; blocked addresses: {found.blocked}"
    for queue, backlog in found.queues.items():
        oldest = f", the oldest for {problems.duration(backlog.oldest_seconds)}"
        yield f"Queue {queue}", f"{backlog.due} due{oldest if backlog.due else ''}"
    trouble = f"{found.failing_mail} failing, {found.failed_mail} failed"
    yield "Outgoing mail", f"{trouble}; {found.sent_today} sent in 24 hours"
    yield "Incoming mail", f"{found.failed_incoming_mail} failed"
    yield "Reviews", f"{found.failed_reviews} failed"
    yield "Timers ran", _ago(found.timers_age_seconds)
    if imap:
        yield "IMAP was read", _ago(found.imap_age_seconds)
    yield "Database", f"{found.database_bytes / 10**6:.1f} MB"
    yield "Daily backup", _ago(found.backup_age_seconds)


def _ago(seconds: int | None) -> str:
    return "never" if seconds is None else f"{problems.duration(seconds)} ago"
