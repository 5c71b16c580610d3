"""Mail in and out, with its fate. No subject and no body is shown, since they hold tokens."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from pbem.i18n import N_, _
from pbem.services.base import redacting
from pbem.services.base.site import Transaction
from pbem.services.mailroom import inbox
from pbem.services.operating import failures, listing
from pbem.services.operating.listing import Part, Span
from pbem.store.mails import Fate, Incoming, Outgoing
from pbem.store.players import Player


class Way(StrEnum):
    OUT = "out"
    IN = "in"


_KINDS = {
    N_("Sign-in"): ("sign-in", "address"),
    N_("Invitation"): ("welcome", "invitation", "entry"),
    N_("A turn to play"): ("turn", "clear", "digest"),
    N_("Rules"): ("rules",),
    N_("Reminder"): ("reminder",),
    N_("Receipt"): ("receipt",),
    N_("Question or refusal"): ("refusal", "held", "asked", "confirm"),
    N_("News of a game"): ("guest", "table", "start", "news", "over", "standing", "trouble"),
    N_("News of a tournament"): ("round", "ranking", "bulletin"),
}
_KIND_WORDS = {kind: words for words, kinds in _KINDS.items() for kind in kinds}
_OTHER_KIND = N_("Information")
_NEEDLESS = N_("Not sent: it was no longer needed.")
_FATES = {
    Fate.SENT: N_("Sent."),
    Fate.BOUNCED: N_("It came back."),
    Fate.FAILED: N_("It could not be sent, and was given up."),
}
_WITHHELD = {
    "blocked": N_("Not sent: the player is blocked."),
    "bounced": N_("Not sent: mail to this address keeps coming back."),
    "unsubscribed": N_("Not sent: the player has switched mail off."),
    "complained": N_("Not sent: the player has reported our mail as spam."),
    "invitations refused": N_("Not sent: the player takes no invitations."),
    "daily limit": N_("Not sent: the day's limit was reached."),
}
_OUTCOMES = {
    None: N_("It is waiting to be read."),
    "answered": N_("Read and acted on."),
    "refused": N_("Read, and refused with a reason."),
    "unknown sender": N_("Ignored: the sender is unknown."),
    "blocked": N_("Ignored: the sender is blocked."),
    "unsubscribed": N_("The sender has switched mail off."),
    "bounce": N_("A report that one of our mails came back."),
    "complaint": N_("A report of spam."),
    "erased": N_("Erased with an account."),
    inbox.GIVEN_UP.text: N_("It could not be read, and was given up."),
}


@dataclass(frozen=True, slots=True)
class Line:
    id: str
    at: datetime
    kind: str
    address: str
    player_id: int | None
    game_id: int | None
    fate: str
    reason: str
    """In a server's words or ours, which are English."""
    is_stuck: bool


def listed(
    tx: Transaction, way: Way, span: Span, *, of: Player | None = None, only_stuck: bool = False
) -> Part[Line]:
    theirs = {"player_id": of.id} if of else {}
    if way is Way.IN:
        got = select(Incoming).filter_by(**theirs)
        got = got.where(failures.FAILED_INCOMING) if only_stuck else got
        return listing.newest(tx, got, Incoming.id, span, lambda mail: _incoming(tx, mail))
    stuck = failures.retriable(tx)
    sent = select(Outgoing).filter_by(**theirs).options(joinedload(Outgoing.player))
    sent = sent.where(stuck) if only_stuck else sent
    part = listing.newest(tx, sent, Outgoing.id, span, lambda mail: mail)
    shown = Outgoing.id.in_([mail.id for mail in part.lines])
    stuck_ids = set(tx.db.scalars(select(Outgoing.id).where(shown, stuck)))
    return Part([_outgoing(tx, mail, mail.id in stuck_ids) for mail in part.lines], part.older)


def _outgoing(tx: Transaction, mail: Outgoing, is_stuck: bool) -> Line:
    reason = mail.reason or ""
    if mail.fate is Fate.DROPPED:
        fate, reason = _(_WITHHELD.get(reason, _NEEDLESS)), ""
    elif mail.fate:
        fate, reason = _(_FATES[mail.fate]), "" if mail.fate is Fate.SENT else reason
    elif reason:
        fate = _("It could not be sent so far, and is tried again.")
    else:
        fate = (
            _("Planned for later.") if mail.owed_since > tx.now else _("It is waiting to be sent.")
        )
    player = _if_still_there(mail.player)
    return Line(
        id=f"out-{mail.id}",
        at=mail.tried_at if mail.fate is Fate.SENT and mail.tried_at else mail.created_at,
        kind=_(_KIND_WORDS.get(mail.kind, _OTHER_KIND)),
        address=redacting.address(player.address) if player else _("a former player"),
        player_id=player.id if player else None,
        game_id=mail.game_id,
        fate=fate,
        reason=redacting.from_server(reason.removeprefix("it came back: ")),
        is_stuck=is_stuck,
    )


def _incoming(tx: Transaction, mail: Incoming) -> Line:
    player = _if_still_there(tx.db.get_one(Player, mail.player_id)) if mail.player_id else None
    is_known = mail.outcome in _OUTCOMES
    return Line(
        id=f"in-{mail.id}",
        at=mail.received_at,
        kind=_("Incoming mail"),
        address=redacting.address(player.address)
        if player
        else redacting.from_server(mail.sender or "–"),
        player_id=player.id if player else None,
        game_id=mail.game_id,
        fate=_(_OUTCOMES[mail.outcome]) if is_known else _("Ignored."),
        reason=redacting.from_server((mail.error if is_known else mail.outcome) or ""),
        is_stuck=mail.outcome == inbox.GIVEN_UP.text,
    )


def _if_still_there(player: Player) -> Player | None:
    return None if player.is_gone else player
