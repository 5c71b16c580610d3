"""`pbem setup`: asks for a mailbox, invites the first game's guests, and starts the service."""

import locale
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import click
from babel import default_locale
from tzlocal import get_localzone_name

from pbem import i18n
from pbem import settings as environment
from pbem.cli import wiring
from pbem.cli.wiring import data_folder, process, restarting
from pbem.engine.position import MAX_PLAYERS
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
    settings = environment.load()
    folder = settings.data_dir
    # A port that is taken should not come to light after the last question.
    held = (
        None if data_folder.is_served(folder) else restarting.ports(_HERE, port, _HERE, mail_port)
    )
    url = held and f"http://{_HERE}:{held.web.getsockname()[1]}"
    site = wiring.open_site(settings, served_at=url, may_be_new=True)
    click.echo(
        _("The games' mail goes through a mailbox of yours. Its other mail stays untouched.")
    )
    login, is_first = _login(site), opening.is_first(site)
    wishes = opening.Wishes(time_zone=_time_zone())
    if tried := trials.find(site):
        click.echo(f"\n{tried.notice}")
        real = tried.may_be_real and _agrees(_("Are the earlier players real?"), default=None)
        wishes = replace(wishes, players_are_real=real)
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
    click.echo()
    click.echo(_("This link signs you in on this computer, once and within an hour:"))
    click.echo(f"{opening.sign_in_link(site, opened)}\n")
    if held is None:
        click.echo(_("The service that is running goes on with these settings."))
        return
    click.echo(
        _(
            "Leave this window open: games go on while it runs. To start it again, go to the folder"
            " %(folder)s and type: %(command)s",
            command=autostart.as_typed("serve"),
            folder=Path.cwd(),
        )
    )
    restarting.serve_anew(held)


def _login(site: Site) -> Login:
    mailbox, password = _mailbox(site), ""
    while True:
        password = password or _asked(_("Its password (not shown)"), hide_input=True)
        if password:
            try:
                return _proved(site, mailbox, password)
            except PasswordError as error:
                # No menu comes here, since a password that was typed into it would be shown.
                click.echo(f"\n{error}")
                click.echo(_("Type it again, or press Enter to change the address or the servers."))
                password = ""
                continue
            except RefusedError as error:
                click.echo(f"\n{error}")
        click.echo(_("1: try again\n2: change the address\n3: change the servers"))
        step = _chosen(_("Your choice"), {"1": "again", "2": "address", "3": "servers"}, "1")
        if step == "servers" and (corrected := _corrected(mailbox)):
            mailbox = corrected
        elif step != "again":
            mailbox, password = _mailbox(site), ""


def _proved(site: Site, mailbox: Mailbox, password: str) -> Login:
    login = logins.attempt(mailbox, password)
    click.echo(_("The password works. Waiting for a test mail, at most a minute …"))
    while warning := round_trip.send(site, login, round_trip.SECONDS):
        click.echo(warning)
        if not _agrees(_("Send another test mail?"), default=False):
            return login
    click.echo(_("The test mail has arrived."))
    return login


def _mailbox(site: Site) -> Mailbox:
    known = site.settings.sender_address if site.settings.smtp_url else None
    while True:
        found = _until_accepted(
            lambda: discovery.find(click.prompt(_("The mailbox's address"), known), site.settings)
        )
        if found.advice:
            click.echo(found.advice)
        if found.provider and found.provider.help_url:
            click.echo(found.provider.help_url)
        if found.is_found and not found.provider:
            click.echo(_("Its servers are %(imap)s and %(smtp)s.", **found.shown))
        if found.warning:
            click.echo(found.warning)
            if not _agrees(_("Send the password there?"), default=False):
                found = Mailbox(found.address)
        if mailbox := found if found.is_found else _corrected(found):
            return mailbox


def _corrected(mailbox: Mailbox) -> Mailbox | None:
    """None if it is the address that was wrong."""
    labels = {
        "imap": _("Server for incoming mail (IMAP)"),
        "smtp": _("Server for outgoing mail (SMTP)"),
        "user": _("User name"),
    }
    given = mailbox.shown
    if not mailbox.is_found:
        click.echo(_("To change the address instead, just press Enter."))

    def ask() -> Mailbox | None:
        for name, label in labels.items():
            given[name] = _asked(label, given[name])
            if not given[name].strip():
                return None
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
    has_room = len(found) + 1 < MAX_PLAYERS
    if has_room and _agrees(_("Shall a computer player join?"), default=not found):
        found.append(opening.COMPUTER)
    return found


def _until_accepted(ask: Callable[[], T]) -> T:
    while True:
        try:
            return ask()
        except RefusedError as error:
            click.echo(error)


def _asked(question: str, default: str = "", *, hide_input: bool = False) -> str:
    """It takes an empty line too."""
    return str(click.prompt(question, default, hide_input=hide_input, show_default=bool(default)))


def _agrees(question: str, default: bool | None) -> bool:
    yes, no = _("yes"), _("no")
    meanings = dict.fromkeys((yes, yes[0], "yes", "y"), True)
    meanings |= dict.fromkeys((no, no[0], "no"), False)
    return _chosen(f"{question} ({yes}/{no})", meanings, {True: yes, False: no, None: ""}[default])


def _chosen(question: str, meanings: dict[str, T], default: str) -> T:
    """click's own choices and their errors know only English."""
    while (answer := _asked(question, default).strip(" .!").lower()) not in meanings:
        click.echo(_("Please type one of these: %(answers)s", answers=", ".join(meanings)))
    return meanings[answer]


def _language() -> str:
    """Windows sets no variables, and calls it "German_Germany"."""
    name = default_locale("LC_MESSAGES") or locale.getlocale()[0] or ""
    return "de" if name.startswith(("de", "German")) else i18n.SOURCE_LANGUAGE


def _time_zone() -> str:
    try:
        return get_localzone_name() or ""
    except (LookupError, ValueError):  # The machine's files disagree.
        return ""
