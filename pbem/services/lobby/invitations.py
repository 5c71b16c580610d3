"""How people come to a table: by invitation, by the shared link, or from the lobby."""

from collections.abc import Sequence

from sqlalchemy import select

from pbem.engine.position import MAX_PLAYERS, MIN_PLAYERS
from pbem.engine.state import Phase
from pbem.i18n import _
from pbem.search.computer import Level
from pbem.services.accounts import players
from pbem.services.base import limits, outbox
from pbem.services.base.errors import RefusedError, TooOftenError, UnknownLinkError
from pbem.services.base.site import Transaction
from pbem.services.base.user_input import Contact
from pbem.services.games import log, lookup
from pbem.services.play import seating
from pbem.store.games import Access, Game, Invitation, Reaction
from pbem.store.mails import MailKind
from pbem.store.players import Player

Guest = Contact | Player | Level


def invite(tx: Transaction, game: Game, host: Player, guests: Sequence[Guest]) -> None:
    """A computer sits down at once. Nobody is invited twice, nor after saying no."""
    for guest in guests:
        player = players.known_or_new(tx, guest, host) if isinstance(guest, Contact) else guest
        if isinstance(player, Player) and not _can_be_asked(tx, game, player):
            continue
        playing = sum(not seat.out for seat in game.seats)
        if playing + len(unanswered(tx, game)) >= MAX_PLAYERS:
            raise RefusedError(_("That is too many: a game has at most six players."))
        if isinstance(player, Level):
            seating.sit(tx, game, player)
            continue
        label = _masked(guest.address) if isinstance(guest, Contact) else player.name
        if player.blocked:
            raise RefusedError(_("%(guest)s cannot be invited to this site.", guest=label))
        _count(tx, host, player, label)
        tx.db.add(Invitation(game=game, player=player, inviter=host, label=label))
        outbox.post(tx, MailKind.INVITATION, player, game=game)


def by_token(tx: Transaction, token: str) -> Invitation:
    invitation = tx.db.scalar(select(Invitation).where(Invitation.token == token))
    if invitation is None:
        raise UnknownLinkError
    players.require_unblocked(invitation.player)
    return invitation


def to_player(tx: Transaction, game: Game, player: Player) -> Invitation | None:
    query = select(Invitation).where(Invitation.game_id == game.id)
    return tx.db.scalar(query.where(Invitation.player_id == player.id))


def unanswered(tx: Transaction, game: Game) -> list[Invitation]:
    query = select(Invitation).where(Invitation.game_id == game.id, Invitation.reaction.is_(None))
    return list(tx.db.scalars(query.order_by(Invitation.id)))


def accept(
    tx: Transaction, invitation: Invitation, name: str | None = None, time_zone: str = ""
) -> None:
    """Also after a no, as long as a seat is free."""
    players.lock(tx, invitation.player)
    game = log.lock(tx, invitation.game_id)
    players.welcome(invitation.player, name, time_zone)
    _arrive(tx, game, invitation.player)


def decline(tx: Transaction, invitation: Invitation) -> None:
    game = log.lock(tx, invitation.game_id)
    if lookup.seat_of(game, invitation.player_id):
        raise RefusedError(_("You have joined this game already. To leave it, resign."))
    if invitation.reaction is None:
        invitation.reaction = Reaction.DECLINED
        start_when_complete(tx, game)
        if not unanswered(tx, game):
            _tell_host(tx, game)


def withdraw(tx: Transaction, game: Game, invitation_id: int) -> None:
    """Frees the seat that is kept for somebody who does not answer."""
    for invitation in unanswered(tx, game):
        if invitation.id == invitation_id:
            tx.db.delete(invitation)


def pass_on(tx: Transaction, stranger: Player, player: Player) -> None:
    """`player` has turned out to own the address that these were sent to."""
    for invitation in tx.db.scalars(select(Invitation).filter_by(player_id=stranger.id)).all():
        if lookup.seat_of(invitation.game, player.id) or to_player(tx, invitation.game, player):
            tx.db.delete(invitation)
        else:
            invitation.player = player


def join_open(tx: Transaction, game_id: int, player: Player) -> None:
    lookup.visible(tx, game_id, player.id)
    players.lock(tx, player)
    game = log.lock(tx, game_id)
    if game.access is not Access.OPEN and not to_player(tx, game, player):
        raise RefusedError(_("This game is by invitation. Ask its host for one."))
    _arrive(tx, game, player)


def join_shared(tx: Transaction, token: str, player: Player) -> Game:
    players.lock(tx, player)
    log.lock(tx, lookup.by_share_token(tx, token).id)
    game = lookup.by_share_token(tx, token)  # It may have been revoked while we waited.
    _arrive(tx, game, player)
    return game


def start_when_complete(tx: Transaction, game: Game) -> None:
    """Once everybody invited has answered. An open table waits for its host until it is full."""
    answered = game.access is not Access.OPEN and not unanswered(tx, game)
    if len(game.seats) == MAX_PLAYERS or (answered and len(game.seats) >= MIN_PLAYERS):
        seating.start(tx, game)


def _can_be_asked(tx: Transaction, game: Game, player: Player) -> bool:
    if lookup.seat_of(game, player.id):
        return False
    earlier = to_player(tx, game, player)
    if earlier and earlier.reaction is Reaction.ACCEPTED:  # They left again before the start.
        tx.db.delete(earlier)
        tx.db.flush()
        return True
    return earlier is None


def _arrive(tx: Transaction, game: Game, player: Player) -> None:
    before = len(game.people)
    seating.sit(tx, game, player)
    invitation = to_player(tx, game, player)
    if invitation:
        invitation.reaction = Reaction.ACCEPTED
    # Nobody knows how many more will follow a shared link, so then the host starts.
    if invitation or len(game.seats) == MAX_PLAYERS:
        start_when_complete(tx, game)
    if before == 1 and len(game.people) == MIN_PLAYERS:
        _tell_host(tx, game)


def _tell_host(tx: Transaction, game: Game) -> None:
    if game.host and game.phase is Phase.OPEN:
        outbox.post(tx, MailKind.TABLE, game.host, game=game)


def _count(tx: Transaction, host: Player, player: Player, label: str) -> None:
    if not limits.INVITATIONS_FROM_PLAYER.allows(tx, host.id):
        raise TooOftenError(_("You have sent too many invitations today. Share the link instead."))
    if not (
        limits.INVITATIONS_FROM_PLAYER_TO_ADDRESS.allows(tx, f"{host.id}:{player.id}")
        and limits.INVITATIONS_TO_ADDRESS.allows(tx, player.id)
    ):
        raise TooOftenError(
            _("%(guest)s has had too many invitations today. Share the link instead.", guest=label)
        )


def _masked(address: str) -> str:
    local, _at, domain = address.partition("@")
    return f"{local[: min(3, len(local) - 1)]}…@{domain}"
