"""A host mends or withdraws a guest's mistyped address. It reaches no further than their game."""

from sqlalchemy import exists, select

from pbem.engine import events
from pbem.i18n import _, isolated
from pbem.services.accounts import players
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.base.user_input import Contact
from pbem.services.games import company, gathering, gathering_words, invitees, lookup
from pbem.services.lobby import invitations
from pbem.services.notify import table_news
from pbem.services.play import seating
from pbem.services.succession import seats
from pbem.store.games import Entry, Game, Invitation, Reaction, Seat
from pbem.store.mails import Fate, Incoming, Outgoing
from pbem.store.players import Confirmation, Intent, Player

Typo = Seat | Invitation

_ANSWERED = ("answered", "refused")  # What becomes of a mail that a person wrote.


def candidates(tx: Transaction, game: Game) -> list[Typo]:
    """An invitation that is still open may have gone to a stranger, so it counts too."""
    unsettled = (i for i in game.invitations if i.reaction in (None, Reaction.UNDELIVERED))
    own = [each for each in unsettled if game.is_hosted_by(each.inviter_id)]
    return [*(seat for seat in game.seats if is_mistyped(tx, seat)), *own]


def has_come_back(typo: Typo) -> bool:
    return isinstance(typo, Seat) or typo.reaction is Reaction.UNDELIVERED


def address_of(typo: Typo) -> str:
    assert typo.player
    return typo.player.address


def label(typo: Typo) -> str:
    """A seat's address is not the host's to know."""
    assert typo.player
    return isolated(typo.player.name if isinstance(typo, Seat) else gathering_words.label(typo))


def is_mistyped(tx: Transaction, seat: Seat) -> bool:
    """Mail does not reach its address, and nobody has ever acted under it."""
    game, player = seat.game, seat.player
    if not (player and player.unreachable_since and game.host and game.state):
        return False
    if game.ended_at or game.host is player or seat.out or player.program:
        return False
    # A mailbox that has taken mail, and is only full, is somebody's.
    took_mail = exists().where(Outgoing.player_id == player.id, Outgoing.fate == Fate.SENT)
    is_dead = player.bounces or not tx.db.scalar(select(took_mail))
    return bool(is_dead) and not _has_acted(tx, player)


def correct(tx: Transaction, typo: Typo, contact: Contact) -> str:
    """The game is locked. The guest keeps their name, unless it was made from the typo."""
    game, was = typo.game, typo.player
    assert game.host and was
    if contact.address == was.address:
        raise RefusedError(_("That is the address to which we have written."))
    if contact.guessed and not was.name_guessed and _is_named_by_host(typo):
        contact = Contact(contact.address, was.name)
    if isinstance(typo, Invitation):
        return _invite_instead(tx, typo, game.host, contact)
    heir = players.known_or_new(tx, contact, game.host)
    _require_welcome(tx, game, game.host, heir)
    players.hold(tx, heir)
    heir.confirmed = True  # As was the address that it replaces.
    seats.tell_start(tx, game, heir, late=False)
    seats.give(tx, typo, heir)
    if typo.computer:
        seating.hand_over(tx, typo, None)
    return _("%(address)s now has the seat, and is told so.", address=heir.address)


def withdraw(tx: Transaction, typo: Typo) -> str:
    if isinstance(typo, Invitation):
        return invitations.withdraw(tx, typo.game, typo.id)
    seats.give_to_computer(tx, typo)
    return _("The address is withdrawn, and the computer plays that seat from now on.")


def _is_named_by_host(typo: Typo) -> bool:
    """A typo may be a member's address, whose name is theirs."""
    assert typo.player
    return isinstance(typo, Seat) or typo.label.startswith(f"{typo.player.name} (")


def _invite_instead(tx: Transaction, wrong: Invitation, host: Player, contact: Contact) -> str:
    game = wrong.game
    others = {each: each.due_at for each in gathering.to_correct(game) if each is not wrong}
    table_news.withdraw(tx, wrong)
    said = invitations.invite(tx, game, host, [contact])
    for each, until in others.items():  # Inviting somebody counts as the correction of the first.
        each.due_at = until
    return " ".join(said)


def _require_welcome(tx: Transaction, game: Game, host: Player, heir: Player) -> None:
    """The seat is not asked for, so all holds that would keep an invitation away."""
    if lookup.seat_of(game, heir.id):
        raise RefusedError(_("%(guest)s has a seat already.", guest=heir.address))
    if heir.blocked:
        raise RefusedError(_("%(guest)s cannot be invited to this site.", guest=heir.address))
    if not invitees.takes_invitations(tx, heir):
        raise RefusedError(_("%(guest)s takes no invitations", guest=heir.address) + ".")
    if reason := company.why_not_invited(tx, game, heir, heir.address):
        raise RefusedError(reason)
    invitations.count(tx, host, heir, heir.address)
    if invitation := gathering.invitation_of(game, heir.id):
        invitation.become(Reaction.ACCEPTED)


def _has_acted(tx: Transaction, player: Player) -> bool:
    signs = (
        exists().where(Seat.player_id == player.id, Seat.moved_at.is_not(None)),
        exists().where(Invitation.player_id == player.id, Invitation.reaction == Reaction.ACCEPTED),
        exists().where(Incoming.player_id == player.id, Incoming.outcome.in_(_ANSWERED)),
        select(Confirmation).filter_by(player=player, intent=Intent.SIGN_IN, used=True).exists(),
    )
    if any(tx.db.scalar(select(sign)) for sign in signs):
        return True
    # Release 0.1.0 did not note when a seat moved.
    own = select(Seat.number, Entry.event).join(Entry, Entry.game_id == Seat.game_id)
    logged = tx.db.execute(own.where(Seat.player_id == player.id, Entry.agent.is_(None)))
    return any(isinstance(e, events.Moved) and e.seat == number for number, e in logged)
