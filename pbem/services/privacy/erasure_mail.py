"""Takes a player who deletes their account out of the mail that is stored."""

import re

from sqlalchemy import ColumnElement, Text, cast, select, union, update

from pbem.services.base.site import Transaction
from pbem.store.columns import TOKEN_PATTERN
from pbem.store.games import Ask, Invitation, Seat
from pbem.store.mails import Fate, Incoming, MailKind, Outgoing
from pbem.store.operating import Deed, OperatorAct
from pbem.store.players import Confirmation, Player

# A player may be called "pass" or "paused".
_NO_PROSE = {"move", "what", "token", "link"}
_BATCH = 200


def erase(tx: Transaction, player: Player) -> None:
    """While the player's seats still name them. Rows are blanked: a worker may hold one."""
    address = rf"(?i:(?<![\w.+-]){re.escape(player.address)}(?![\w-]|\.\w))"
    own_games = _games_of(tx, player)
    _erase_incoming(tx, player, address, own_games)
    _erase_own_outgoing(tx, player)
    _erase_from_outgoing(tx, player, address, own_games)
    # What others asked for by mail, such as to invite this address.
    asked = cast(Confirmation.details, Text).icontains(player.address, autoescape=True)
    for confirmation in tx.db.scalars(select(Confirmation).where(asked)).all():
        if re.search(address, str(confirmation.details)):
            tx.db.delete(confirmation)


def _games_of(tx: Transaction, player: Player) -> set[int]:
    """Also those in which their seat was handed on."""
    seated = select(Seat.game_id).filter_by(player_id=player.id)
    handed_on = select(OperatorAct.game_id).filter_by(player_id=player.id, deed=Deed.HAND_SEAT)
    return set(tx.db.scalars(union(seated, handed_on)))


def _erase_own_outgoing(tx: Transaction, player: Player) -> None:
    own = update(Outgoing).filter_by(player_id=player.id)
    blank = dict.fromkeys(("game_id", "ask_id", "thread", "reason", "due_at"))
    tx.db.execute(own.values(details={}, fate=Fate.DROPPED, **blank))


def _erase_from_outgoing(
    tx: Transaction, player: Player, address: str, own_games: set[int]
) -> None:
    """Answers to others may quote the address, or tell whose piece was beamed."""
    quoting = cast(Outgoing.details, Text).icontains(player.address, autoescape=True)
    # Sent mail too, since it is written again if it comes back.
    for mail in tx.db.scalars(select(Outgoing).where(Outgoing.game_id.in_(own_games) | quoting)):
        name = rf"|(?<!\w){re.escape(player.name)}(?!\w)" if mail.game_id in own_games else ""
        # A question that names them may go on with what they said.
        rest = ".*" if mail.kind is MailKind.CONFIRM else ""
        mail.details = {
            key: re.sub(address + (name and name + rest), "…", value)
            if isinstance(value, str) and key not in _NO_PROSE
            else value
            for key, value in mail.details.items()
        }


def _erase_incoming(tx: Transaction, player: Player, address: str, own_games: set[int]) -> None:
    """The player's own mail, and that of others which may quote them and has been dealt with."""
    invited_to = select(Invitation.game_id).filter_by(player_id=player.id)
    _blank(tx, Incoming.player_id == player.id)
    _blank(tx, Incoming.game_id.in_(own_games) | Incoming.game_id.in_(invited_to))
    # Only what has no game, because it is about none or is still unread, has to be searched.
    own_asks = select(Ask.token).join(Seat).where(Seat.player_id == player.id)
    tokens = set(tx.db.scalars(own_asks))
    columns = Incoming.id, Incoming.sender, Incoming.recipients, Incoming.raw, Incoming.due_at
    rest = select(*columns).where(Incoming.game_id.is_(None))
    found = []
    for mail in tx.db.execute(rest.execution_options(yield_per=_BATCH)):
        text = " ".join([*mail.recipients, mail.raw.decode(errors="replace")]).lower()
        if mail.due_at:
            concerns = not tokens.isdisjoint(re.findall(TOKEN_PATTERN, text))
        else:
            concerns = player.address in text and re.search(address, text) is not None
        if concerns or (mail.sender or "").lower() == player.address:
            found.append(mail.id)
    for mail_id in found:
        _blank(tx, Incoming.id == mail_id)


def _blank(tx: Transaction, which: ColumnElement[bool]) -> None:
    """The fingerprint stays, so that a second delivery is still known as one."""
    nothing = dict.fromkeys(("sender", "due_at", "player_id", "game_id"))
    blank = update(Incoming).values(raw=b"", recipients=[], outcome="erased", **nothing)
    tx.db.execute(blank.where(which))
