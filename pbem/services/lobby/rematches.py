"""Playing again with the people of a finished game."""

from dataclasses import fields

from pbem.engine.position import MAX_PLAYERS
from pbem.engine.state import Phase
from pbem.i18n import _, isolated
from pbem.services.accounts import players, programs
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import company, gathering, gathering_words, log, lookup
from pbem.services.lobby import hosting, joining
from pbem.services.lobby.hosting import Options
from pbem.services.lobby.invitations import Guest
from pbem.store.games import Game, Reaction, Seat
from pbem.store.players import Player


def ask(tx: Transaction, game: Game, player: Player) -> tuple[Game, list[str]]:
    """Whoever asks first hosts, and the others join. Also says what became of each guest."""
    players.lock(tx, player)
    log.lock(tx, game.id)
    require(tx, game, player)
    if following := unfinished(tx, game):
        log.lock(tx, following.id)
        require(tx, game, player)  # It may have started while we waited.
        joining.arrive(tx, following, player)
        return following, []
    options = Options(**{each.name: getattr(game, each.name) for each in fields(Options)})
    # With latecomers there may have been more than six in all; the earliest are asked.
    others = _others(game, player)
    guests = _fitting(player, others)
    following, said = hosting.create(tx, player, options, guests[: MAX_PLAYERS - 1])
    game.rematch_id = following.id
    if any(_guest(seat) is None for seat in game.seats):
        said.append(_("Whoever is no longer on this site was not asked."))
    said += [
        _("%(name)s was not asked, since not everybody allows programs.", name=isolated(who.name))
        for who in others
        if isinstance(who, Player) and who not in guests
    ]
    return following, said


def unfinished(tx: Transaction, game: Game) -> Game | None:
    following = tx.db.get(Game, game.rematch_id) if game.rematch_id else None
    return following if following and following.phase is not Phase.OVER else None


def require(tx: Transaction, game: Game, player: Player) -> None:
    if reason := obstacle(tx, game, player):
        raise RefusedError(reason)


def obstacle(tx: Transaction, game: Game, player: Player) -> str | None:
    """Why this player can neither ask for a rematch nor join one."""
    if game.phase is not Phase.OVER or lookup.seat_of(game, player.id) is None:
        return _("A rematch is for the players of a finished game.")
    following = unfinished(tx, game)
    if following is None:
        if not (others := _others(game, player)):
            return _("There can be no rematch: nobody else from this game is on this site.")
        unwilling = _("There can be no rematch: the others have not allowed programs.")
        return None if _fitting(player, others) else unwilling
    if seat := lookup.seat_of(following, player.id):
        return _("You have resigned from the rematch.") if seat.out else None
    if closed := gathering.closed(following):
        return _("The rematch goes ahead without you.") + " " + gathering_words.why_closed(closed)
    invitation = gathering.invitation_of(following, player.id)
    if invitation and invitation.reaction is Reaction.WITHDRAWN:
        return _("The host of the rematch has withdrawn your invitation.")
    return company.why_not_seated(tx, following, player)


def _fitting(host: Player, guests: list[Guest]) -> list[Guest]:
    """Where a person minds a program, a person's rematch keeps the person."""
    people = [who for who in guests if isinstance(who, Player)]
    if host.program:
        left_out = [who for who in people if programs.minds(who, host)]
    else:
        left_out = [who for who in people if any(programs.minds(each, who) for each in people)]
    return [who for who in guests if who not in left_out]


def _others(game: Game, player: Player) -> list[Guest]:
    return [who for seat in game.seats if seat.player_id != player.id and (who := _guest(seat))]


def _guest(seat: Seat) -> Guest | None:
    """None for an account that is deleted or blocked."""
    if seat.player:
        return None if seat.player.blocked else seat.player
    return seat.computer
