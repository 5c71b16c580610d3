"""Who is playing on the site. The mail that asks them waits, since they may never need it.

Only a move made while signed in shows this. Anybody else needs the next mail's link to go on.
"""

from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, func, select

from pbem.services.base import calendars, outbox
from pbem.services.base.site import Transaction
from pbem.store.games import Ask
from pbem.store.mails import Outgoing
from pbem.store.players import Player, Tally

STAY = timedelta(minutes=10)
# One move may be a tap on a mailed link, after which the phone is put away.
STAY_AFTER_ONE_MOVE = timedelta(minutes=2)
# A clock waits for its mail, so nobody may gain much time by moving in other games.
LONGEST_WAIT = timedelta(minutes=30)

# Every move runs both, so they are built once and bypass the session.
_OWN = Tally.subject == bindparam("subject")
_FORGET = delete(Tally).where(_OWN)
_LATELY = select(func.count(), func.max(Tally.expires_at)).where(
    _OWN, Tally.expires_at > bindparam("now")
)


def moved(tx: Transaction, player: Player, *, on_site: bool) -> None:
    """Before the move is played. One that comes in any other way shows that they have left."""
    if not player.mail_waits:
        return
    if not on_site:
        tx.db.connection().execute(_FORGET, {"subject": _subject(player)})
        return
    tx.db.add(Tally(subject=_subject(player), expires_at=tx.now + STAY))
    untried = select(Outgoing).filter_by(player_id=player.id, attempts=0, fate=None)
    put_off = untried.where(Outgoing.not_before > tx.now).with_for_update(skip_locked=True)
    for mail in tx.db.scalars(put_off).all():
        until = mail.ask and mail.ask.open and _bearable(player, mail.ask, tx.now + STAY)
        if until and mail.not_before and until > mail.not_before:
            outbox.put_off(tx, mail, until)


def mail_waits_until(tx: Transaction, player: Player, ask: Ask) -> datetime | None:
    if not player.mail_waits:
        return None
    tx.db.flush()  # This very move may be their latest.
    asked = {"subject": _subject(player), "now": tx.now}
    moves, until = tx.db.connection().execute(_LATELY, asked).one()
    is_there = moves > 1 or (moves == 1 and tx.now < until - STAY + STAY_AFTER_ONE_MOVE)
    return _bearable(player, ask, until) if is_there else None


def _bearable(player: Player, ask: Ask, until: datetime) -> datetime | None:
    """Minutes must not turn into a night, nor use up the last of a tournament's round."""
    until = min(until, ask.asked_at + LONGEST_WAIT)
    ends_by = ask.seat.game.ends_by
    if calendars.after_quiet(player, until) > until or (ends_by and ends_by < until + LONGEST_WAIT):
        return None
    return until


def _subject(player: Player) -> str:
    return f"on-site:{player.id}"
