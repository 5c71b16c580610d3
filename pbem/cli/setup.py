"""`pbem setup`: asks for a mailbox, invites the first game's guests, and starts the service."""

import locale
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import click
from babel import default_locale
from tzlocal import get_localzone_name

from pbem import i18n
from pbem.cli import wiring
from pbem.cli.wiring import data_folder, process, restarting
from pbem.i18n import _
from pbem.inbound.transport import listener
from pbem.search.computer import Level
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Site
from pbem.services.base.user_input import Contact
from pbem.settings import DEFAULT_PORT, SAVED
from pbem.setup import autostart, choices, discovery, logins, opening, round_trip, trials
from pbem.setup.logins import Login, PasswordError
from pbem.setup.mailboxes import Mailbox

T = TypeVar("T")
_HERE = "127.0.0.1"


@click.command()
@click.option("--port", type=process.PORT, default=DEFAULT_PORT, show_default=True)
@click.option("--mail-port", type=process.PORT, default=listener.DEFAULT_PORT, show_default=True)
@click.option(
    "--autostart/--no-autostart",
    "at_login",
    default=None,
    help="Ask nothing; only have the service start at each login, or no longer.",
)
def setup(port: int, mail_port: int, at_login: bool | None) -> None:
    """Give the site a mailbox, or a new password. Then run the service."""
    options = ["--port", str(port), "--mail-port", str(mail_port)]
    with i18n.speaking(_language()):
        if at_login is None:
            _set_up(port, mail_port, options)
        elif at_login:
            click.echo(autostart.install(wiring.open_site().settings.data_dir, options))
        else:
            click.echo(autostart.remove())


def _set_up(port: int, mail_port: int, options: list[str]) -> None:
    if obstacle := choices.overridden():
        raise RefusedError(obstacle)
    site = wiring.open_site(may_be_new=True)
    folder = site.settings.data_dir
    # A port that is taken should not come to light after the last question.
    held = (
        None if data_folder.is_served(folder) else restarting.ports(_HERE, port, _HERE, mail_port)
    )
    click.echo(
        _("The games' mail goes through a mailbox of yours. Its other mail stays untouched.")
    )
    login, is_first = _login(site), opening.is_first(site)
    wishes = opening.Wishes(time_zone=_time_zone())
    if trials.exist(site):
        click.echo(f"\n{trials.question()}")
        wishes = replace(wishes, keep_trials=_agrees(_("Keep them?"), default=False))
    if is_first:
        click.echo()
        guess = opening.suggested_name(login.mailbox.address)
        name = _until_accepted(lambda: user_input.name(click.prompt(_("Your name"), guess)))
        opened = _until_accepted(
            lambda: opening.open_site(
                site, login, replace(wishes, name=name, guests=_guests(login))
            )
        )
    else:
        opened = opening.open_site(site, login, wishes)
    saved = _("The settings are saved in %(file)s.", file=(folder / SAVED).resolve())
    click.echo("\n".join(["", saved, *opened.said, ""]))
    if is_first and _agrees(_("Start the service by itself after a restart?"), default=False):
        try:
            click.echo(autostart.install(folder, held.options if held else options))
        except RefusedError as error:
            click.echo(error)
    if held is None:
        click.echo(_("The service that is running goes on with these settings."))
        return
    click.echo(
        _("Leave this window open: games go on while it runs. “pbem serve” starts it again.")
    )
    restarting.serve_anew(held)


def _login(site: Site) -> Login:
    mailbox, password = _mailbox(site), ""
    while True:
        try:
            password = password or click.prompt(_("Its password (not shown)"), hide_input=True)
            login = logins.attempt(mailbox, password)
            click.echo(_("The password works. Waiting for a test mail, at most a minute …"))
            warning = round_trip.send(site, login, round_trip.SECONDS)
            click.echo(warning or _("The test mail has arrived."))
            if not (warning and _agrees(_("Send another test mail?"), default=False)):
                return login
        except RefusedError as error:
            click.echo(error)
            again = _("Enter: try again. 1: other servers. 2: another address")
            step = click.prompt(
                again, "", type=click.Choice(["", "1", "2"]), show_default=False, show_choices=False
            )
            if step == "1":
                mailbox = _corrected(mailbox)
            elif step == "2":
                mailbox, password = _mailbox(site), ""
            elif isinstance(error, PasswordError):
                password = ""


def _mailbox(site: Site) -> Mailbox:
    known = site.settings.sender_address if site.settings.smtp_url else None
    mailbox = _until_accepted(
        lambda: discovery.find(click.prompt(_("The mailbox's address"), known), site.settings)
    )
    if not mailbox.is_found:
        click.echo(_("We could not find this mailbox's servers. Its provider's help names them."))
        return _corrected(mailbox)
    click.echo(_("Its servers are %(imap)s and %(smtp)s.", **mailbox.shown))
    if mailbox.provider:
        click.echo(f"{mailbox.provider.advice} {mailbox.provider.help_url}".strip())
    if mailbox.warning:
        click.echo(mailbox.warning)
        if not _agrees(_("Send the password there?"), default=False):
            return _corrected(Mailbox(mailbox.address))
    return mailbox


def _corrected(mailbox: Mailbox) -> Mailbox:
    labels = {
        "imap": _("Server for incoming mail (IMAP)"),
        "smtp": _("Server for outgoing mail (SMTP)"),
        "user": _("User name"),
    }
    given = mailbox.shown

    def ask() -> Mailbox:
        for name, label in labels.items():
            given[name] = click.prompt(label, given[name] or None)
        return mailbox.corrected(**given)

    return _until_accepted(ask)


def _guests(login: Login) -> list[Contact | Level]:
    click.echo(_("Whom do you invite? Type or paste addresses, and end with an empty line."))
    found: list[Contact | Level] = []
    while line := click.prompt("", "", prompt_suffix="> ", show_default=False).strip():
        try:
            found += opening.guests(line, login.mailbox.address)
        except RefusedError as error:
            click.echo(error)
    with_computer = _agrees(_("Shall a computer player join?"), default=not found)
    return [*found, opening.COMPUTER] if with_computer else found


def _until_accepted(ask: Callable[[], T]) -> T:
    while True:
        try:
            return ask()
        except RefusedError as error:
            click.echo(error)


def _agrees(question: str, default: bool) -> bool:
    """click.confirm knows only English."""
    yes, no = _("yes"), _("no")
    meanings = dict.fromkeys((yes, yes[0], "yes", "y"), True)
    meanings |= dict.fromkeys((no, no[0], "no"), False)
    kind = click.Choice(list(meanings), case_sensitive=False)
    text = f"{question} ({yes}/{no})"
    return meanings[click.prompt(text, yes if default else no, type=kind, show_choices=False)]


def _language() -> str:
    """Windows sets no variables, and calls it "German_Germany"."""
    name = default_locale("LC_MESSAGES") or locale.getlocale()[0] or ""
    return "de" if name.startswith(("de", "German")) else i18n.SOURCE_LANGUAGE


def _time_zone() -> str:
    try:
        return get_localzone_name() or ""
    except (LookupError, ValueError):  # The machine's files disagree.
        return ""
