"""The last step: the settings are saved and the first game is made, both or neither."""

from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from sqlalchemy import exists, select

from pbem.i18n import _
from pbem.mail.addresses import Addresses
from pbem.search.computer import Level
from pbem.services.accounts import confirmations, players
from pbem.services.base import address_lists, remembered, user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Site, Transaction
from pbem.services.base.user_input import Contact
from pbem.services.lobby import hosting
from pbem.services.operating import backing_up
from pbem.setup import choices, trials
from pbem.setup.logins import Login
from pbem.store.backups.errors import BackupError
from pbem.store.games import Game
from pbem.store.players import Intent, Player

COMPUTER = Level.MEDIUM


@dataclass(frozen=True, slots=True)
class Wishes:
    name: str | None = None
    guests: list[Contact | Level] = field(default_factory=list)
    """Without any there is no game."""
    time_zone: str = ""
    players_are_real: bool = False
    """It counts only where those who are there may be real."""


@dataclass(frozen=True, slots=True)
class Opening:
    host: Player
    game_id: int | None
    said: list[str]

    @property
    def path(self) -> str:
        """Where the host goes on."""
        return "/" if self.game_id is None else f"/games/{self.game_id}"


def guests(text: str, address: str) -> list[Contact | Level]:
    """A pasted list may well hold the host."""
    named = address_lists.read(text)
    return [each for each in named if isinstance(each, Level) or each.address != address]


def suggested_name(address: str) -> str:
    return user_input.called(address, "").name


def is_first(site: Site) -> bool:
    """Whether no real game has been made yet."""
    with site.reading() as tx:
        any_game = tx.db.scalar(select(exists().select_from(Game)))
    return not any_game or trials.has_no_mailbox(site)


def open_site(site: Site, login: Login, wishes: Wishes) -> Opening:
    chosen, said = choices.made(site, login, wishes.time_zone), []
    opened = replace(site, settings=choices.in_effect(site, chosen))
    tried = trials.find(site)
    stay = tried is None or (tried.may_be_real and wishes.players_are_real)
    backup = None if stay else trials.backup_file(site)
    with choices.saving(site.settings.data_dir, chosen), ExitStack() as undoing:
        if backup:
            try:
                backing_up.back_up(site, backup)
            except BackupError as error:
                raise RefusedError(str(error)) from None
            undoing.callback(backup.unlink)
            said.append(_("The trial games are put away in %(file)s.", file=backup))
        with opened.writing() as tx:
            if backup:
                trials.clear(tx)
            remembered.hand_over(tx)
            host = _host(tx, login.mailbox.address, wishes)
            game_id = None
            if wishes.guests:
                game, outcomes = hosting.create(tx, host, hosting.Options(), wishes.guests)
                game_id = game.id
                said += [" ".join([*outcomes, _what_follows(game)])]
        undoing.pop_all()
    return Opening(host, game_id, said)


def sign_in_link(site: Site, opened: Opening) -> str:
    """For the terminal, where whoever reads it has just proved that the mailbox is theirs."""
    with site.writing() as tx:
        host = tx.db.get_one(Player, opened.host.id)
        token = confirmations.request(tx, host, Intent.SIGN_IN, then=opened.path).token
    return Addresses(site.settings).page(f"/sign-in/{token}")


def _host(tx: Transaction, address: str, wishes: Wishes) -> Player:
    host = players.known_or_new(tx, user_input.called(address, ""))
    players.welcome(host, None, wishes.time_zone)
    if wishes.name is not None:
        players.rename(host, wishes.name)
    return host


def _what_follows(game: Game) -> str:
    if game.state:
        return _("The game has started. Your first turn comes by mail in a moment.")
    return _("The game starts when your guests have answered. Your turns then come by mail.")
