"""The contents of mails about a player: their links, and all their games."""

from pbem.services.accounts import codes, confirmations
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import clocks, lookup, urgency, views
from pbem.services.mailroom.contents.draft import Draft, NeedlessError
from pbem.store.mails import MailKind, Outgoing
from pbem.store.players import Intent


def link(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """The reply address stays the mail's own key: a reply must not carry a sign-in around."""
    try:
        confirmation = confirmations.pending(tx, mail.details["link"], Intent(mail.kind.value))
    except RefusedError:
        raise NeedlessError("link expired") from None
    draft.context.update(account=confirmation.player.name, code=codes.shown(confirmation))


def overview(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    waiting = [
        (
            views.of(ask.seat.game, mail.player_id).written(),
            ask.token,
            clocks.shown_deadline(ask, tx.now),
        )
        for ask in urgency.waiting(tx, mail.player)
    ]
    if mail.kind is MailKind.DIGEST and not (waiting or draft.heard):
        raise NeedlessError("no game is waiting")
    invited = [
        (views.of(each.game).written(), each.token) for each in lookup.invitations(tx, mail.player)
    ]
    running = [game.written() for game in lookup.overview(tx, mail.player).running]
    draft.context.update(waiting=waiting, invited=invited, running=running)
