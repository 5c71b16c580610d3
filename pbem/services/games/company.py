"""Which people and programs may share a table."""

from collections.abc import Iterable
from itertools import permutations

from sqlalchemy import select

from pbem.i18n import _
from pbem.services.accounts import programs
from pbem.services.base.site import Transaction
from pbem.services.games import gathering
from pbem.store.games import Consent, Game, Reaction
from pbem.store.players import Player


def allow(tx: Transaction, game: Game, player: Player, other: Player) -> None:
    """`player` meets `other` in this one game, whatever their settings say."""
    if _minds(tx, game, player, other):
        tx.db.add(Consent(game_id=game.id, player_id=player.id, program_id=other.id))


def allow_all(tx: Transaction, game: Game, company: Iterable[Player]) -> None:
    """For those whom the operator has brought together."""
    for player, other in permutations(company, 2):
        allow(tx, game, player, other)


def pass_on(tx: Transaction, game: Game, player: Player, heir: Player) -> None:
    """`heir` is the same person, under another address."""
    for given in tx.db.scalars(
        select(Consent).filter_by(game_id=game.id, player_id=player.id)
    ).all():
        allow(tx, game, heir, tx.db.get_one(Player, given.program_id))


def fits(tx: Transaction, game: Game, player: Player) -> bool:
    """With all who are seated or waited for."""
    return _clash(tx, game, player, _expected(game)) is None


def why_not_seated(tx: Transaction, game: Game, player: Player) -> str | None:
    """Guests who are waited for come before others. Of two that clash, the quicker has the seat."""
    invitation = gathering.invitation_of(game, player.id)
    is_guest = invitation and invitation.reaction in (None, Reaction.ACCEPTED)
    if _clash(tx, game, player, _seated(game) if is_guest else _expected(game)) is None:
        return None
    if player.program:
        return _("Somebody at this table does not play against programs.")
    return _("This table has a program among its players. To join, allow programs in Settings.")


def why_not_invited(tx: Transaction, game: Game, player: Player, label: str) -> str | None:
    other = _clash(tx, game, player, _expected(game))
    if other is None:
        return None
    if not player.program:
        return _(
            "%(guest)s has not allowed programs, and cannot be invited to this table.", guest=label
        )
    if game.is_hosted_by(other.id):
        return _("%(guest)s is a program. To invite it, allow programs in Settings.", guest=label)
    return _(
        "%(guest)s is a program, and somebody else at this table does not play against those.",
        guest=label,
    )


def _seated(game: Game) -> list[Player]:
    """Also who has handed their seat to the computer, since they can take it back."""
    return [seat.player for seat in game.seats if seat.player and not seat.out]


def _expected(game: Game) -> list[Player]:
    return _seated(game) + [each.player for each in gathering.unanswered(game)]


def _clash(tx: Transaction, game: Game, player: Player, others: list[Player]) -> Player | None:
    for other in others:
        if _minds(tx, game, player, other) or _minds(tx, game, other, player):
            return other
    return None


def _minds(tx: Transaction, game: Game, player: Player, other: Player) -> bool:
    if not programs.minds(player, other):
        return False
    given = select(Consent).filter_by(game_id=game.id, player_id=player.id, program_id=other.id)
    return tx.db.scalar(given) is None
