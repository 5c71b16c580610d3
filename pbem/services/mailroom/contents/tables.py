"""The contents of mails about a table: its set-up, its troubles and its end."""

from pbem.engine.state import Phase
from pbem.records.fingerprint import fingerprint
from pbem.services.base.site import Transaction
from pbem.services.games import log
from pbem.services.lobby import invitations
from pbem.services.mailroom.contents.draft import Draft, NeedlessError
from pbem.services.notify import unreachable
from pbem.store.mails import Outgoing


def last_fingerprint(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    draft.context["fingerprint"] = fingerprint(log.read(tx, mail.game))


def share_link(_tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    hosts = mail.game.is_hosted_by(mail.player_id)
    draft.context.update(hosts=hosts, share_token=mail.game.share_token if hosts else None)


def not_started(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    if mail.game is None or mail.game.phase is not Phase.OPEN:
        raise NeedlessError("already started")
    draft.context["unanswered"] = len(invitations.unanswered(tx, mail.game))


def invitation(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    invitation = invitations.to_player(tx, mail.game, mail.player)
    if invitation is None or invitation.reaction or mail.game.phase is Phase.OVER:
        raise NeedlessError("invitation no longer open")
    draft.token = invitation.token
    draft.context["inviter"] = invitation.inviter.name


def trouble(_tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    if mail.game is None:
        return
    seat = mail.game.seats[mail.details["seat"]]
    if not (seat.player and unreachable.is_holding_up(seat)):
        raise NeedlessError("reached meanwhile")
    # An address is private, unless it was typed in for this very game.
    is_new = seat.player.created_at == mail.game.created_at and mail.player is mail.game.host
    draft.context.update(address=is_new and seat.player.address, days=unreachable.LONGEST_WAIT.days)
