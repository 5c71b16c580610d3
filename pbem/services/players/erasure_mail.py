"""Takes a player who deletes their account out of the mail that is stored."""

import re

from sqlalchemy import Text, cast, select, update

from pbem.services.site import Transaction
from pbem.store.columns import TOKEN_LENGTH
from pbem.store.games import Ask, Seat
from pbem.store.mails import Fate, Incoming, Outgoing
from pbem.store.players import Confirmation, Player

_TOKEN = re.compile(f"[a-z2-7]{{{TOKEN_LENGTH}}}")
_BATCH = 200


def erase(tx: Transaction, player: Player) -> None:
    """While the player's seats still name them. Rows are blanked: a worker may hold one."""
    address = rf"(?<![\w.+-]){re.escape(player.address)}(?![\w-]|\.\w)"
    mention = re.compile(rf"(?i:{address})|(?<!\w){re.escape(player.name)}(?!\w)")
    _erase_incoming(tx, player, mention)
    _erase_own_outgoing(tx, player)
    _erase_from_outgoing(tx, player, mention)
    # What others asked for by mail, such as to invite this address.
    asked = cast(Confirmation.details, Text).icontains(player.address, autoescape=True)
    for confirmation in tx.db.scalars(select(Confirmation).where(asked)).all():
        if re.search(address, str(confirmation.details), re.IGNORECASE):
            tx.db.delete(confirmation)


def _erase_own_outgoing(tx: Transaction, player: Player) -> None:
    own = update(Outgoing).filter_by(player_id=player.id)
    blank = dict.fromkeys(("game_id", "ask_id", "thread", "reason", "due_at"))
    tx.db.execute(own.values(details={}, fate=Fate.DROPPED, **blank))


def _erase_from_outgoing(tx: Transaction, player: Player, mention: re.Pattern[str]) -> None:
    """Receipts and refusals to others tell whose piece was beamed, or was in the way."""
    shared = Outgoing.game_id.in_(select(Seat.game_id).filter_by(player_id=player.id))
    naming = cast(Outgoing.details, Text).icontains(player.address, autoescape=True)
    for mail in tx.db.scalars(select(Outgoing).where(shared | naming)).all():
        mail.details = {
            key: mention.sub("…", value) if isinstance(value, str) else value
            for key, value in mail.details.items()
        }


def _erase_incoming(tx: Transaction, player: Player, mention: re.Pattern[str]) -> None:
    """The player's own mail, and that of others which quotes them and has been dealt with."""
    played = select(Seat.game_id).filter_by(player_id=player.id)
    asks = select(Ask.token, Seat.player_id).join(Seat).where(Seat.game_id.in_(played))
    owners = dict(tx.db.execute(asks).all())
    stored = select(
        Incoming.id, Incoming.sender, Incoming.recipients, Incoming.raw, Incoming.due_at
    )
    found = []
    for mail in tx.db.execute(stored.execution_options(yield_per=_BATCH)):
        text = " ".join([*mail.recipients, mail.raw.decode(errors="replace")])
        # A name in base64 cannot be found, but the token tells which game's mail is quoted.
        seats = {owners[token] for token in _TOKEN.findall(text.lower()) if token in owners}
        own = player.id in seats or (mail.sender or "").lower() == player.address
        if own or (mail.due_at is None and (seats or mention.search(text))):
            found.append(mail.id)
    # The fingerprint stays, so that a second delivery is still known as one.
    blank = update(Incoming).values(
        raw=b"", sender=None, recipients=[], due_at=None, outcome="erased"
    )
    for mail_id in found:
        tx.db.execute(blank.filter_by(id=mail_id))
