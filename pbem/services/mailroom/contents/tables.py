"""The contents of mails about a table: its set-up, its troubles and its end."""

from sqlalchemy import select

from pbem.engine.state import Phase
from pbem.records.fingerprint import fingerprint
from pbem.services.accounts import players
from pbem.services.base.site import Transaction
from pbem.services.games import gathering, gathering_words, log, lookup, views
from pbem.services.lobby import rematches
from pbem.services.mailroom.contents.draft import Draft, NeedlessError
from pbem.services.notify import unreachable
from pbem.services.play import first_moves, pauses
from pbem.services.succession import typos
from pbem.store.games import Invitation, Reaction
from pbem.store.mails import IN_HAND, Fate, MailKind, Outgoing


def last_fingerprint(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    draft.context["fingerprint"] = fingerprint(log.read(tx, mail.game))


def rematch(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    draft.context["rematch"] = not rematches.obstacle(tx, mail.game, mail.player)


def share_link(_tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    hosts = mail.game.is_hosted_by(mail.player_id)
    draft.context.update(hosts=hosts, share_token=mail.game.share_token if hosts else None)


def guest_list(_tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """For the host: who was invited and has no seat."""
    game = mail.game
    hosts = game is not None and game.is_hosted_by(mail.player_id)
    draft.context["guests"] = gathering_words.guests(game) if game and hosts else []


def coming_or_going(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    game, details = mail.game, mail.details
    assert game
    # What happened before the start stands in the mail that says "The game begins".
    if game.phase is Phase.OVER or (game.state and not details.get("late")):
        raise NeedlessError("already started")
    if not lookup.seat_of(game, mail.player_id):
        raise NeedlessError("has left the table")
    draft.context.setdefault("what", "joined" if len(game.seats) > 1 else "nobody")
    if "invitation" in details:
        _name_the_guest(tx, mail, draft)
    elif "who" in details:
        if (details["what"] == "joined") != bool(lookup.seat_of(game, details["who"])):
            raise NeedlessError("changed meanwhile")
        draft.context["guest"] = players.get(tx, details["who"]).name or views.nameless(None)


def news(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    if mail.details["what"] == "pause-proposed" and not pauses.is_proposed(mail.game):
        raise NeedlessError("no longer proposed")
    if "invitation" in mail.details:
        _name_the_guest(tx, mail, draft)


def invitation(_tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    found = gathering.invitation_of(mail.game, mail.player_id)
    unanswered = found and found.reaction in (None, Reaction.UNDELIVERED)
    if not (found and unanswered) or gathering.closed(mail.game):
        raise NeedlessError("invitation no longer open")
    draft.token = found.token
    draft.context["inviter"] = (mail.game.host or found.inviter).name


def for_guest(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """What has become of an invitation, for a guest who has had it."""
    assert mail.game
    found, what = gathering.invitation_of(mail.game, mail.player_id), mail.details["what"]
    # An invitation is deleted with its inviter's account, but only once its game is over.
    if (found.reaction if found else Reaction.LAPSED) != (None if what == "new-host" else what):
        raise NeedlessError("changed meanwhile")
    own = select(Outgoing).filter_by(player_id=mail.player_id, game_id=mail.game_id)
    earlier = own.where(Outgoing.kind == MailKind.INVITATION, Outgoing.id < mail.id)
    if tx.db.scalar(earlier) and not tx.db.scalar(
        earlier.where((Outgoing.fate == Fate.SENT) | IN_HAND)
    ):
        raise NeedlessError("the invitation never went out")
    draft.token = found.token if found else draft.token


def _name_the_guest(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    found = tx.db.get(Invitation, mail.details["invitation"])
    if found and found.reaction != mail.details["what"]:
        raise NeedlessError("changed meanwhile")
    if found and not found.game.is_hosted_by(mail.player_id):
        raise NeedlessError("no longer the host")
    draft.context["guest"] = gathering_words.label(found)


def trouble(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    if mail.game is None:
        return
    seat = mail.game.seats[mail.details["seat"]]
    if not (seat.player and unreachable.is_holding_up(seat)):
        raise NeedlessError("reached meanwhile")
    # An address is private, unless it was typed in for this very game.
    is_new = seat.player.created_at == mail.game.created_at and mail.player is mail.game.host
    draft.context.update(address=is_new and seat.player.address, days=unreachable.LONGEST_WAIT.days)
    hosts = mail.game.is_hosted_by(mail.player_id)
    draft.context["correctable"] = hosts and typos.is_mistyped(tx, seat)
    draft.context["calls_off"] = first_moves.is_owed(tx, seat)
