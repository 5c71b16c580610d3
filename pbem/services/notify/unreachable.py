"""A player whom mail does not reach. Their clocks stand, so their tables are told why."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from sqlalchemy import select

from pbem.services.base import outbox
from pbem.services.base.site import Transaction
from pbem.services.games import gathering, lookup
from pbem.services.notify import by_push
from pbem.store.games import Ask, Game, Invitation, Reaction, Seat
from pbem.store.mails import Fate, MailKind, Outgoing
from pbem.store.players import MailStop, Player

LONGEST_WAIT = timedelta(days=30)
TIME_TO_CORRECT = timedelta(days=1)

_TOLD_AGAIN_AFTER = timedelta(days=7)


def note(tx: Transaction, mail: Outgoing, waiting: Iterable[Ask]) -> None:
    player = mail.player
    player.unreachable_since = min(player.unreachable_since or tx.now, mail.owed_since)
    for game in filter(None, {mail.game, *(ask.seat.game for ask in waiting)}):
        seat = lookup.seat_of(game, player.id)
        if game.ended_at is None and mail.kind is MailKind.INVITATION:
            _invitation_came_back(tx, game, mail)
        elif seat and is_holding_up(seat):
            _tell_table(tx, seat)


def reached(tx: Transaction, player: Player) -> None:
    if player.mail_stop is MailStop.BOUNCED:
        return
    player.unreachable_since = None
    returned = select(Invitation).filter_by(player_id=player.id, reaction=Reaction.UNDELIVERED)
    for invitation in tx.db.scalars(returned.with_for_update(of=Invitation)):
        if not gathering.closed(invitation.game):
            # It keeps its time, since a mail that a server has taken may come back again.
            invitation.become(None, invitation.due_at)


def is_holding_up(seat: Seat) -> bool:
    """Whether the game waits for this seat with no clock running, or will."""
    game, player, ask = seat.game, seat.player, seat.open_ask
    playing = game.started_at and not game.ended_at and seat in game.people
    unreached = player and player.unreachable_since and not player.program
    pushed = player and unreached and by_push.reaches(player)
    return bool(playing and unreached and not pushed and not (ask and ask.told))


def seats(tx: Transaction) -> list[Seat]:
    """All that are holding a game up."""
    found = select(Seat).join(Player).where(Player.unreachable_since.is_not(None))
    running = found.join(Seat.game).where(Game.ended_at.is_(None)).order_by(Seat.id)
    return list(filter(is_holding_up, tx.db.scalars(running)))


def _tell_table(tx: Transaction, seat: Seat) -> None:
    """The host, or everybody if the host cannot be told."""
    game = seat.game
    others = [each.player for each in game.people if each.player and each is not seat]
    readers = [each for each in others if not (each.mail_stop or each.unreachable_since)]
    for reader in [game.host] if game.host and game.host in readers else readers:
        _tell_once(tx, MailKind.TROUBLE, reader, game, what="seat", seat=seat.number)


def _invitation_came_back(tx: Transaction, game: Game, mail: Outgoing) -> None:
    """The game is not locked, so it is the sweep that starts it."""
    sent = select(Invitation).filter_by(game_id=game.id, player_id=mail.player_id, reaction=None)
    invitation = tx.db.scalar(sent.with_for_update(of=Invitation))
    if invitation and game.host:
        # Otherwise a typo would shut a guest out of a game that takes no latecomers.
        until = tx.now if game.latecomers else tx.now + TIME_TO_CORRECT
        invitation.become(Reaction.UNDELIVERED, invitation.due_at or until)
        about = {"what": "undelivered", "invitation": invitation.id, "order": mail.id}
        _tell_once(tx, MailKind.NEWS, game.host, game, **about)


def _tell_once(tx: Transaction, kind: MailKind, reader: Player, game: Game, **details: Any) -> None:
    own = select(Outgoing.details).filter_by(player_id=reader.id, game_id=game.id, kind=kind)
    lately = own.where(Outgoing.created_at > tx.now - _TOLD_AGAIN_AFTER)
    if details not in tx.db.scalars(lately.where(Outgoing.fate.is_distinct_from(Fate.DROPPED))):
        outbox.post(tx, kind, reader, game=game, **details)
