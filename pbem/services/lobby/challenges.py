"""Inviting somebody from their profile, without either learning the other's address."""

from sqlalchemy import select

from pbem.i18n import _, isolated
from pbem.services.accounts import players
from pbem.services.archive import profiles
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import invitees, mutes
from pbem.services.lobby import hosting
from pbem.store.games import Game, Invitation
from pbem.store.players import Player


def challenge(tx: Transaction, player: Player, other_id: int) -> tuple[Game, list[str]]:
    """The table, and what there is to say of it. An open challenge is not sent again."""
    other = profiles.player(tx, other_id)
    name = isolated(other.name)
    if other is player:
        raise RefusedError(_("You cannot challenge yourself."))
    players.lock(tx, player)
    if game := _unanswered(tx, player, other):
        return game, [_("%(guest)s is invited already, and has not answered yet.", guest=name)]
    muted = mutes.among(tx, (player.id, other.id))
    if own := next((each for each in muted if each.by == player.id), None):
        raise RefusedError(
            _(
                "You have muted %(name)s in game %(number)s. Take that back there first.",
                name=name,
                number=own.game_id,
            )
        )
    # One answer for all three, so that it gives no mute away.
    if muted or other.blocked or not invitees.takes_invitations(tx, other):
        raise RefusedError(_("%(name)s is not taking challenges just now.", name=name))
    game, _said = hosting.create(tx, player, hosting.Options(latecomers=False), [other])
    return game, [_("You have challenged %(name)s.", name=name)]


def _unanswered(tx: Transaction, player: Player, other: Player) -> Game | None:
    """A table of the player's own, at which only the other is waited for."""
    asked = select(Game).join(Invitation).filter_by(player_id=other.id, reaction=None)
    games = tx.db.scalars(asked.where(Game.host_id == player.id, Game.started_at.is_(None)))
    return next((game for game in games if len(game.seats) == len(game.invitations) == 1), None)
