"""Eight digits that stand for a mailed link, where that cannot be opened or opens another browser.

A code takes five tries, and an address gets ten a day. So a day of guessing succeeds once in two
million, and sends its owner ten mails.
"""

import hashlib
import hmac

from sqlalchemy import select

from pbem.i18n import _
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.store.players import Confirmation, Intent, Player

DIGITS = 8
TRIES = 5

_LEFT = "tries_left"


def offer(confirmation: Confirmation) -> None:
    confirmation.details = {**confirmation.details, _LEFT: TRIES}


def shown(confirmation: Confirmation) -> str | None:
    if _LEFT not in confirmation.details:
        return None
    code = _code(confirmation)
    return f"{code[: DIGITS // 2]} {code[DIGITS // 2 :]}"


def awaited(
    tx: Transaction, player: Player, intent: Intent, *, lock: bool = False
) -> list[Confirmation]:
    """Those whose code would still be taken, the oldest first."""
    query = select(Confirmation).filter_by(player_id=player.id, intent=intent, used=False)
    query = query.where(Confirmation.expires_at > tx.now).order_by(Confirmation.id)
    if lock:
        query = query.with_for_update().execution_options(populate_existing=True)
    return [each for each in tx.db.scalars(query) if each.details.get(_LEFT)]


def attempt(
    tx: Transaction, player: Player | None, intent: Intent, typed: str
) -> Confirmation | None:
    """A wrong code is no refusal, since the transaction must go through to count it."""
    digits = "".join(str(int(sign)) for sign in typed if sign.isdecimal())
    if len(digits) != DIGITS:
        raise RefusedError(_("The code has eight digits. Please look at the mail again."))
    candidates = awaited(tx, player, intent, lock=True) if player else []
    for each in candidates:
        if hmac.compare_digest(digits, _code(each)):
            return each
    for each in candidates:
        each.details = {**each.details, _LEFT: each.details[_LEFT] - 1}
    return None


def _code(confirmation: Confirmation) -> str:
    number = int.from_bytes(hashlib.sha256(confirmation.token.encode()).digest())
    return f"{number % 10**DIGITS:0{DIGITS}}"
