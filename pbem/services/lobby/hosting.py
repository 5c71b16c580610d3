"""Creating a game, and what its host decides."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from datetime import timedelta

from pbem.engine.board import RULE_SET
from pbem.engine.position import MAX_PLAYERS
from pbem.engine.state import Phase
from pbem.i18n import _
from pbem.search.computer import Level
from pbem.services.accounts import players
from pbem.services.base import limits, user_input
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.base.user_input import Contact
from pbem.services.games import clocks, log, lookup
from pbem.services.lobby import invitations
from pbem.services.lobby.invitations import Guest
from pbem.services.play import advancing, seating
from pbem.store.columns import new_token
from pbem.store.games import Absence, Access, Game
from pbem.store.players import Player

TIME_TO_START = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Options:
    title: str = ""
    access: Access = Access.INVITATION
    hints: bool = True
    move_hours: int | None = 72
    weekends_off: bool = False
    absence: Absence = Absence.COMPUTER


def create(tx: Transaction, host: Player, options: Options, guests: Sequence[Guest]) -> Game:
    """Against computers alone it starts at once, unless it is open to others."""
    if not limits.GAMES_OF_HOST.allows(tx, host.id):
        raise TooOftenError(_("You have created too many games today. Please try again tomorrow."))
    game = _table(tx, host, options)
    seating.sit(tx, game, host)
    invitations.invite(tx, game, host, guests)
    invitations.start_when_complete(tx, game)
    return game


def arrange(
    tx: Transaction, guests: Sequence[Contact | Level], options: Options, *, start: bool
) -> Game:
    """For the operator. With `start` everybody is seated unasked; without, the first invites."""
    seated = [g if isinstance(g, Level) else players.known_or_new(tx, g) for g in guests]
    people = [who for who in seated if isinstance(who, Player)]
    if not people:
        raise RefusedError(_("A game needs at least one person."))
    if twice := next((who for who in people if people.count(who) > 1), None):
        raise RefusedError(_("%(address)s is named twice.", address=twice.address))
    if blocked := next((who for who in people if who.blocked), None):
        raise RefusedError(_("%(address)s is blocked.", address=blocked.address))
    host = people[0]
    game = _table(tx, host, options)
    for who in seated if start else [host]:
        if isinstance(who, Player):
            who.confirmed = True  # The operator vouches for them.
        seating.sit(tx, game, who)
    if start:
        seating.start(tx, game)
    else:
        invitations.invite(tx, game, host, [who for who in seated if who is not host])
        invitations.start_when_complete(tx, game)
    return game


def close(tx: Transaction, game_id: int) -> Game:
    """For the operator, who ends a game over its players' heads."""
    game = log.lock(tx, lookup.unchecked(tx, game_id).id)
    if game.phase is Phase.OVER:
        raise RefusedError(f"Game {game.id} is over already.")
    advancing.close(tx, game, by_operator=True)
    return game


def start_unhosted(tx: Transaction, seated: Sequence[Player | Level], options: Options) -> Game:
    """For games that the site itself pairs. Nobody can invite to one, or change it."""
    game = _table(tx, None, options)
    for who in seated:
        seating.sit(tx, game, who)
    seating.start(tx, game)
    return game


def rematch(tx: Transaction, game: Game, player: Player) -> int:
    """The id of the game that follows this; whoever asks first hosts, the others join."""
    require_rematch(game, player)
    following = unfinished_rematch(tx, game)
    if following is None:
        seats = [seat for seat in game.seats if not (seat.player and seat.player.blocked)]
        others = [seat.player or seat.computer for seat in seats if seat.player is not player]
        options = Options(**{each.name: getattr(game, each.name) for each in fields(Options)})
        # With latecomers there may have been more than six in all; the earliest are asked.
        guests = [who for who in others if who][: MAX_PLAYERS - 1]
        following = create(tx, player, options, guests)
        game.rematch_id = following.id
    elif invitation := invitations.to_player(tx, following, player):
        invitations.accept(tx, invitation)
    return following.id


def unfinished_rematch(tx: Transaction, game: Game) -> Game | None:
    following = tx.db.get(Game, game.rematch_id) if game.rematch_id else None
    return following if following and following.phase is not Phase.OVER else None


def require_rematch(game: Game, player: Player) -> None:
    if game.phase is not Phase.OVER or lookup.seat_of(game, player.id) is None:
        raise RefusedError(_("A rematch is for the players of a finished game."))


def hosted(tx: Transaction, game_id: int, player: Player) -> Game:
    """The game, locked, if `player` is its host."""
    game = lookup.locked(tx, game_id, player)
    if not game.is_hosted_by(player.id):
        raise RefusedError(_("Only the host of the game can do that."))
    seating.require_unfinished(game)
    return game


def set_access(game: Game, access: Access) -> None:
    shared = any(seat.player_id not in (None, game.host_id) for seat in game.seats)
    # The others sat down on the promise that nobody would watch.
    if shared and game.access is Access.PRIVATE is not access:
        raise RefusedError(_("Others have joined this game as a private one, so it stays private."))
    # Private games are not rated, so a host who is losing could cancel the result.
    if shared and game.state and access is Access.PRIVATE is not game.access:
        raise RefusedError(_("The game has started in public, so it cannot be made private."))
    game.access = access


def share(game: Game, *, on: bool) -> None:
    """A new link replaces the old one."""
    game.share_token = new_token() if on else None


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
