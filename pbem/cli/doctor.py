"""`pbem doctor`: checks the settings by sending a mail to the service and waiting for it."""

import sys
from collections.abc import Callable

import click
import dkim
from kombu.exceptions import OperationalError
from sqlalchemy.exc import DBAPIError

from pbem.cli import wiring
from pbem.inbound.transport import imap, probe
from pbem.mail.smtp import NotSentError
from pbem.mail.status import Fault
from pbem.servers import is_local
from pbem.services.base import remembered
from pbem.services.base.site import Queue, Site
from pbem.services.operating import alerts, failures, figures, health, problems
from pbem.settings import SetupError
from pbem.setup.domain import checks
from pbem.setup.domain.records import UncheckedError
from pbem.store.columns import new_token
from pbem.store.database import cause
from pbem_worker import app as celery_app

_TEXT = "This mail checks the settings of Stein der Weisen. You can delete it."
_PLAIN = "if the mailbox takes no name+token@ addresses, set PBEM_PLAIN_ADDRESSES=1"


@click.command()
@click.option("--wait", default=90, show_default=True, help="Seconds to wait for the mail.")
def doctor(wait: int) -> None:
    """Check the settings, and say what to fix. Exits with 1 if there is anything."""
    site = wiring.open_site(may_be_new=True)
    click.echo("ok   The settings are valid, and the database is up to date.")
    key = new_token()
    results = [
        _report(lambda: _database(site)) and _report(lambda: _same_settings(site)),
        _report(lambda: _links(site)),
        _report(lambda: _alerts(site)),
        site.settings.broker_url is None or _report(lambda: _broker(site)),
        _report(lambda: _outbox(site)),
    ]
    dns = {kind: _report(check, f"{kind}: ") for kind, check in checks.of(site.settings).items()}
    arrives = _report(lambda: _send(site, key)) and _report(
        lambda: _receive(site, key, wait, can_be_found=dns.get("MX", True))
    )
    sys.exit(not all([*results, *dns.values(), arrives]))


def _report(check: Callable[[], str], topic: str = "") -> bool:
    try:
        click.echo(f"ok   {topic}{check()}")
    except UncheckedError as error:
        click.echo(f"?    {topic}Could not check. {error}")
    except SetupError as error:
        click.echo(f"FIX  {topic}{error}")
        return False
    return True


def _database(site: Site) -> str:
    try:
        health.try_writing(site)
    except DBAPIError as error:
        raise SetupError(f"The database cannot be written ({cause(error)}).") from None
    return "The database can be written."


def _same_settings(site: Site) -> str:
    with site.writing() as tx:
        remembered.establish(tx)
        if wrong := remembered.lack(tx):
            raise SetupError(f"This process {wrong}.")
    if doubt := problems.of_sender(site.settings):
        raise SetupError(doubt)
    return "No setting that the site has run with is missing."


def _alerts(site: Site) -> str:
    if not (site.settings.operator_mail or site.settings.operator_webhook):
        own = alerts.address(site.settings)
        return (
            f"Trouble is reported to {own}."
            if own
            else "Trouble is only logged. To be told, set PBEM_OPERATOR_MAIL or _WEBHOOK."
        )
    outcome = alerts.tell(site, ["This is a test by `pbem doctor`. Nothing is wrong."])
    if failed := [f"{way} ({trouble})" for way, trouble in outcome.items() if trouble]:
        raise SetupError(f"Trouble cannot be reported to {' or '.join(failed)}.")
    if not outcome:
        raise SetupError("Trouble cannot be reported to PBEM_OPERATOR_MAIL without PBEM_SMTP_URL.")
    return f"Trouble is reported to {' and '.join(outcome)}; a test is on its way."


def _links(site: Site) -> str:
    settings = site.settings
    if settings.mail_only:
        return "Mails lead with mailto: links, so players need no web site."
    if settings.smtp_url and not is_local(settings.smtp_url.host) and is_local(settings.host):
        raise SetupError(
            f"Links lead to {settings.base_url}, which only this machine can open:"
            " set PBEM_BASE_URL, or PBEM_MAIL_ONLY=1 if there is no public site."
        )
    return f"Links lead to {settings.base_url}."


def _broker(site: Site) -> str:
    try:
        celery_app.order(celery_app.create(site.settings), Queue.MAIL.value)
    except OperationalError as error:
        raise SetupError(
            f"Redis cannot be used ({error}), so mail waits: check it and PBEM_BROKER_URL."
        ) from None
    return "Redis answers."


def _outbox(site: Site) -> str:
    with site.reading() as tx:
        found = figures.collect(tx)
        if failing := found.failing_mail:
            oldest = next(failures.listed(tx))
            raise SetupError(
                f"Unsent mails: {failing}, the oldest from {oldest.since:%Y-%m-%d %H:%M} UTC,"
                f" because {oldest.reason}."
                " They are tried again by themselves; `pbem mail list` shows them."
            )
        if found.unreachable_players:
            raise SetupError("Games wait for players whom mail does not reach: `pbem mail list`.")
    return "No mail is stuck."


def _send(site: Site, key: str) -> str:
    settings = site.settings
    if settings.smtp_url is None:
        raise SetupError("Mail only reaches the local mailbox page: set PBEM_SMTP_URL to send it.")
    try:
        to = probe.send(site, key, "doctor", "pbem doctor", _TEXT)
    except dkim.DKIMException:
        raise SetupError("PBEM_DKIM_KEY is not an RSA private key in PEM form.") from None
    except NotSentError as error:
        if error.refusal.fault is not Fault.OURS:
            raise SetupError(f"{error}: check PBEM_MAIL_FROM; {_PLAIN}.") from None
        raise SetupError(f"The mail was not sent: {error}.") from None
    return f"A{' signed' if settings.dkim_key else ''} mail was sent to {to}."


def _receive(site: Site, key: str, seconds: int, *, can_be_found: bool) -> str:
    by_imap = site.settings.imap_url is not None
    try:
        place = probe.arrival(site, key, seconds)
    except imap.MailboxError as error:
        raise SetupError(f"Replies cannot be fetched: {error}.") from None
    if place is None:
        advice = (
            "check that PBEM_IMAP_URL is the mailbox of PBEM_MAIL_FROM"
            if by_imap
            else "set PBEM_IMAP_URL, or have your mail server hand it to a running"
            " `pbem serve` or to `pbem receive`"
        )
        raise SetupError(f"The mail did not arrive in {seconds} s: {advice}; {_PLAIN}.")
    once = "" if can_be_found else ", once MX is right"  # Our own server needs no DNS to find us.
    return f"It arrived{' in the IMAP mailbox' if by_imap else ''}, so replies will too{once}."
