"""Creating a game, and what its host decides."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import timedelta

from pbem.engine.board import RULE_SET
from pbem.engine.state import Phase
from pbem.i18n import _
from pbem.search.computer import Level
from pbem.services.accounts import players
from pbem.services.base import limits, user_input
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.base.user_input import Contact
from pbem.services.games import clocks, company, gathering, log, lookup
from pbem.services.lobby import invitations
from pbem.services.lobby.invitations import Guest
from pbem.services.notify import table_news
from pbem.services.play import advancing, seating
from pbem.store.columns import new_token
from pbem.store.games import Absence, Access, CallOff, Game, Reaction
from pbem.store.players import Player
from pbem.store.tournaments import Tournament

TIME_TO_START = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Options:
    title: str = ""
    access: Access = Access.INVITATION
    hints: bool = True
    move_hours: int | None = 72
    weekends_off: bool = False
    absence: Absence = Absence.COMPUTER
    # For commands and requests that do not say. The form always does.
    latecomers: bool = True


def create(
    tx: Transaction, host: Player, options: Options, guests: Sequence[Guest]
) -> tuple[Game, list[str]]:
    """The game, and what became of each guest.

    Against computers alone it starts at once, unless it is open to others.
    """
    if not limits.GAMES_OF_HOST.allows(tx, host.id):
        raise TooOftenError(_("You have created too many games today. Please try again tomorrow."))
    game = _table(tx, host, options)
    seating.sit(tx, game, host)
    return game, invitations.invite(tx, game, host, guests, is_all=True)


def arrange(
    tx: Transaction,
    guests: Sequence[Contact | Level],
    options: Options,
    *,
    start: bool,
    language: str | None = None,
) -> Game:
    """For the operator. With `start` everybody is seated unasked; without, the first invites.

    Those who are new to the site get the host's time zone, and `language` or else the host's.
    """
    first = next((guest for guest in guests if isinstance(guest, Contact)), None)
    if first is None:
        raise RefusedError(_("A game needs at least one person."))
    host = players.known_or_new(tx, first)
    seated = [
        g if isinstance(g, Level) else players.known_or_new(tx, g, host, language) for g in guests
    ]
    people = [who for who in seated if isinstance(who, Player)]
    if twice := next((who for who in people if people.count(who) > 1), None):
        raise RefusedError(_("%(address)s is named twice.", address=twice.address))
    if blocked := next((who for who in people if who.blocked), None):
        raise RefusedError(_("%(address)s is blocked.", address=blocked.address))
    game = _table(tx, host, options)
    company.allow_all(tx, game, people)
    for who in seated if start else [host]:
        if isinstance(who, Player):
            who.confirmed = True  # The operator vouches for them.
        seating.sit(tx, game, who)
    if start:
        seating.start(tx, game)
    else:
        # The host is shown only the addresses that are new here, since a typo may be among them.
        others = [
            guest if isinstance(who, Player) and who.created_at == tx.now else who
            for guest, who in zip(guests, seated, strict=True)
            if who is not host
        ]
        invitations.invite(tx, game, host, others, is_all=True)
    return game


def close(tx: Transaction, game_id: int) -> Game:
    """For the operator, who ends a game over its players' heads."""
    game = log.lock(tx, lookup.unchecked(tx, game_id).id)
    if game.phase is Phase.OVER:
        raise RefusedError(_("Game %(number)s is over already.", number=game.id))
    advancing.close(tx, game, CallOff.OPERATOR)
    return game


def start_unhosted(
    tx: Transaction,
    seated: Sequence[Player | Level],
    options: Options,
    *,
    first_begins: bool = False,
    part_of: Tournament | None = None,
) -> Game:
    """For games that the site itself pairs. Nobody can join one, or change it.

    With `first_begins` the first of `seated` has the first move, and nobody rolls for it.
    """
    game = _table(tx, None, replace(options, latecomers=False))
    if part_of:
        game.tournament_id, game.ends_by = part_of.id, part_of.round_ends_at
    for who in seated:
        seating.sit(tx, game, who)
    seating.start(tx, game, beginner=0 if first_begins else None)
    return game


def hosted(tx: Transaction, game_id: int, player: Player) -> Game:
    """The game, locked, if `player` is its host."""
    game = lookup.locked(tx, game_id, player)
    if not game.is_hosted_by(player.id):
        raise RefusedError(_("Only the host of the game can do that."))
    seating.require_unfinished(game)
    return game


def set_access(game: Game, access: Access) -> None:
    shared = _is_shared(game)
    # The others sat down on the promise that nobody would watch.
    if shared and game.access is Access.PRIVATE is not access:
        raise RefusedError(_("Others have joined this game as a private one, so it stays private."))
    # Private games are not rated, so a host who is losing could cancel the result.
    if shared and game.state and access is Access.PRIVATE is not game.access:
        raise RefusedError(_("The game has started in public, so it cannot be made private."))
    game.access = access


def set_latecomers(tx: Transaction, game: Game, *, allowed: bool) -> None:
    require_free_to_choose(game, latecomers=allowed)
    if allowed and not game.latecomers:
        # Their mail says otherwise, and a reply to it would still accept.
        for invitation in game.invitations:
            if invitation.reaction is not Reaction.ACCEPTED:
                invitation.become(Reaction.WITHDRAWN)
    game.latecomers = allowed
    table_news.turn_away(tx, game)


def require_free_to_choose(game: Game, *, latecomers: bool) -> None:
    if latecomers and not game.latecomers and not may_open(game):
        raise RefusedError(
            _("The others were told that nobody joins after the start, so that stays.")
        )


def may_open(game: Game) -> bool:
    """To latecomers: only while no other person has a seat, or is waited for."""
    return not (_is_shared(game) or gathering.awaited(game))


def share(game: Game, *, on: bool) -> None:
    """A new link replaces the old one."""
    game.share_token = new_token() if on else None


def _is_shared(game: Game) -> bool:
    return any(seat.player_id not in (None, game.host_id) for seat in game.seats)


def _table(tx: Transaction, host: Player | None, options: Options) -> Game:
    if options.move_hours not in (None, *range(clocks.MIN_HOURS, clocks.MAX_HOURS + 1)):
        raise RefusedError(_("The time for a move is from 12 hours to 14 days, or none."))
    game = Game(
        **asdict(options) | {"title": user_input.title(options.title)},
        host=host,
        share_token=new_token() if host else None,
        rule_set=RULE_SET,
        seed=tx.site.new_seed(),
        created_at=tx.now,
        lapses_at=tx.now + TIME_TO_START,
    )
    tx.db.add(game)
    tx.db.flush()
    return game
