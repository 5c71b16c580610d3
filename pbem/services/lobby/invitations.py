"""What a host does with invitations: sending them, and withdrawing them."""

from collections.abc import Sequence

from sqlalchemy import select, update

from pbem.i18n import N_, _, isolated, ngettext
from pbem.mail.addresses import Addresses
from pbem.search.computer import Level
from pbem.services.accounts import players
from pbem.services.base import limits, outbox
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.base.user_input import Contact
from pbem.services.games import company, gathering, gathering_words, invitees, lookup, views
from pbem.services.notify import by_push, table_news
from pbem.services.play import seating
from pbem.store.games import Game, Invitation, Reaction
from pbem.store.mails import MailKind, Push
from pbem.store.players import Player
from pbem.store.tournaments import Participant

Guest = Contact | Player | Level

_INVITED = "invited"  # These are only counted.
_INVITED_AGAIN = N_("%(guest)s is invited once more.")
_INVITED_ALREADY = N_("%(guest)s is invited already, and has not answered yet.")
_SEATED = N_("%(guest)s has taken a seat.")
_SEATED_ALREADY = N_("%(guest)s has a seat already.")
_RESIGNED = N_("%(guest)s has resigned from this game, and cannot join it again.")
_UNWANTED = N_("%(guest)s takes no invitations, so none was sent.")


def invite(
    tx: Transaction, game: Game, host: Player, guests: Sequence[Guest], *, is_all: bool = False
) -> list[str]:
    """Says what became of each guest. A computer sits down at once.

    With `is_all`, the list is the whole company, so a game that has nobody to wait for starts.
    """
    seating.require_room(game)
    outcomes = [_invite(tx, game, host, guest) for guest in guests]
    # Whoever finds that a guest cannot be asked may want to ask another.
    as_planned = all(outcome != _UNWANTED for outcome, _label in outcomes)
    seating.settle(tx, game, answered=is_all and as_planned)
    said = [_(what, guest=isolated(label)) for what, label in outcomes if what != _INVITED]
    if sent := len(outcomes) - len(said):
        said.insert(0, ngettext("%(num)s guest is invited.", "%(num)s guests are invited.", sent))
    return said


def withdraw(tx: Transaction, game: Game, invitation_id: int) -> str:
    """Frees the seat that is kept for somebody who does not answer, and says so."""
    invitation = next((each for each in game.invitations if each.id == invitation_id), None)
    if invitation is None:
        raise RefusedError(_("There is no such invitation to this game."))
    guest = isolated(gathering_words.label(invitation))
    if invitation.reaction is Reaction.ACCEPTED:
        raise RefusedError(_("This guest has accepted meanwhile, and keeps the seat."))
    was_awaited = invitation in gathering.awaited(game)
    table_news.withdraw(tx, invitation)
    seating.settle(tx, game, answered=was_awaited)
    return _("The invitation is withdrawn: %(guest)s.", guest=guest)


def named(game: Game, address: str | None) -> Invitation:
    """By the address that the host typed; without one, the only one that is waited for."""
    if address is None:
        found = gathering.awaited(game)
    else:
        found = [each for each in game.invitations if _names(gathering_words.label(each), address)]
    if len(found) != 1:
        raise RefusedError(
            _("Which invitation? Please write “uninvite” and the address that you invited.")
        )
    return found[0]


def pass_on(tx: Transaction, stranger: Player, player: Player) -> None:
    """`player` has turned out to own the address that these were sent to."""
    for invitation in invitees.invitations(tx, stranger):
        game = invitation.game
        if not (lookup.seat_of(game, player.id) or gathering.invitation_of(game, player.id)):
            invitation.player = player
        else:  # The sweep looks whether the table was waiting for just this one.
            was_awaited = invitation in gathering.awaited(game)
            invitation.become(Reaction.WITHDRAWN, due_at=tx.now if was_awaited else None)
    entered = select(Participant.tournament_id).filter_by(player_id=player.id)
    passed = update(Participant).filter_by(player_id=stranger.id).values(player_id=player.id)
    tx.db.execute(passed.where(Participant.tournament_id.not_in(entered)))


def _invite(tx: Transaction, game: Game, host: Player, guest: Guest) -> tuple[str, str]:
    if isinstance(guest, Level):
        _require_place(game)
        seating.sit(tx, game, guest)
        return _SEATED, views.nameless(guest)
    label = _as_typed(guest) if isinstance(guest, Contact) else guest.name
    player = players.known_or_new(tx, guest, host) if isinstance(guest, Contact) else guest
    if seat := lookup.seat_of(game, player.id):
        return _RESIGNED if seat.out else _SEATED_ALREADY, label
    earlier = gathering.invitation_of(game, player.id)
    if earlier and earlier.reaction is None:
        return _INVITED_ALREADY, label
    _require_place(game)
    in_refusals = gathering_words.masked(label)  # A page may show them.
    if player.blocked:
        raise RefusedError(_("%(guest)s cannot be invited to this site.", guest=in_refusals))
    if isinstance(guest, Player):  # The host has seen its name and mark. An address shows neither.
        company.allow(tx, game, host, player)
    if reason := company.why_not_invited(tx, game, player, isolated(in_refusals)):
        raise RefusedError(reason)
    count(tx, host, player, in_refusals)
    invitation = earlier or Invitation(player=player)
    invitation.inviter, invitation.label = host, label
    if earlier is None:
        game.invitations.append(invitation)
    if not invitees.takes_invitations(tx, player):
        invitation.become(Reaction.UNWANTED)
        return _UNWANTED, label
    if (returned := gathering.to_correct(game)) and invitation not in returned:
        returned[0].due_at = None  # This is the correction.
    invitation.become(None)
    outbox.post(tx, MailKind.INVITATION, player, game=game)
    by_push.news(tx, player, Push.INVITATION, game)
    return _INVITED_AGAIN if earlier else _INVITED, label


def _as_typed(guest: Contact) -> str:
    return guest.address if guest.guessed else f"{guest.name} ({guest.address})"


def _names(label: str, address: str) -> bool:
    """Release 0.1.0 stored labels masked."""
    return label in (address, gathering_words.masked(address)) or label.endswith(f"({address})")


def _require_place(game: Game) -> None:
    if not gathering.room_for_guests(game):
        raise RefusedError(_("That is too many: a game has at most six players."))


def count(tx: Transaction, host: Player, player: Player, label: str) -> None:
    if not limits.INVITATIONS_FROM_PLAYER.allows(tx, host.id):
        raise _too_many(tx, _("You have sent too many invitations today."))
    if not (
        limits.INVITATIONS_FROM_PLAYER_TO_ADDRESS.allows(tx, f"{host.id}:{player.id}")
        and limits.INVITATIONS_TO_ADDRESS.allows(tx, player.id)
    ):
        raise _too_many(tx, _("%(guest)s has had too many invitations today.", guest=label))


def _too_many(tx: Transaction, why: str) -> TooOftenError:
    has_link = not Addresses(tx.site.settings).by_reply
    advice = _("Share the link instead.") if has_link else _("Please try again tomorrow.")
    return TooOftenError(f"{why} {advice}")
