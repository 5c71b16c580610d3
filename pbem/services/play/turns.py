"""Playing a decision. Links, replies and the API all come through `play`."""

from contextlib import suppress

from pbem.engine.errors import RuleError
from pbem.i18n import _
from pbem.render.sentences import refusals
from pbem.services.accounts import players
from pbem.services.base.errors import AlreadyDecidedError, RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import asks, log, offers, remarks, views
from pbem.services.notify import presence
from pbem.services.play import advancing, orders, seating
from pbem.store.games import Ask


def play(
    tx: Transaction,
    ask: Ask,
    text: str,
    *,
    say: str = "",
    hold: int | None = None,
    viewer_id: int | None = None,
) -> None:
    """Plays `text`, notation or a suggestion's number, for a `locked` ask. Repeats do nothing.

    `say` is a message to the table, and `hold` the turns to hold for after this one.
    `viewer_id` is whoever is signed in at the browser that sends it.
    """
    seat = ask.seat
    if not ask.open:
        with suppress(RuleError, RefusedError):
            if str(offers.choice(ask, text)) == ask.answer:
                return
        raise AlreadyDecidedError(decided(ask))
    seating.require_own(seat)
    try:
        choice = offers.choice(ask, text)
        # However a shown move is confirmed, what went with it goes with it still.
        if (shown := ask.proposal) and shown.move == str(choice):
            say, hold = say or shown.say, shown.hold if hold is None else hold
        seat.timeouts, seat.moved_at = 0, tx.now
        if say.strip():
            remarks.say(tx, seat, say)
        if hold is not None:
            orders.set_hold(seat, hold)
        if seat.player:
            presence.moved(tx, seat.player, on_site=viewer_id == seat.player_id)
        advancing.decide(tx, seat, choice)
    except RuleError as error:
        raise RefusedError(refusals.explain(error, views.table(seat.game))) from error


def locked(tx: Transaction, token: str) -> Ask:
    game = log.lock_by_token(tx, token)
    open_asks = {ask.token: ask for ask in game.open_asks} if game else {}
    ask = open_asks.get(token) or asks.by_token(tx, token)
    players.require_unblocked(ask.seat.player)
    return ask


def decided(ask: Ask) -> str:
    # The answer is not named: that to a clearing is a secret, and links get forwarded.
    if ask.answer:
        return _("This decision has been made already, so nothing was changed.")
    return _("The game no longer waits for this decision, so nothing was changed.")
