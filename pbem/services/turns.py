"""Playing a decision. Links, replies and computer players all come through `play`."""

from contextlib import suppress

from pbem.engine import game as rules
from pbem.engine.dice import seeded
from pbem.engine.errors import RuleError
from pbem.i18n import _
from pbem.render import refusals
from pbem.services import asks, log, offers, views
from pbem.services.errors import AlreadyDecidedError, RefusedError
from pbem.services.site import Transaction
from pbem.store.games import Ask


def play(tx: Transaction, token: str, text: str) -> Ask:
    """Plays `text`, which is notation or a suggestion's number. A repeat changes nothing."""
    ask = locked(tx, token)
    game = ask.seat.game
    if not ask.open:
        with suppress(RuleError, RefusedError):
            if str(offers.choice(ask, text)) == ask.answer:
                return ask
        raise AlreadyDecidedError(decided(ask))
    assert game.state
    try:
        choice = offers.choice(ask, text)
        progress = rules.decide(game.state, ask.seat.number, choice, seeded(game.seed))
    except RuleError as error:
        raise RefusedError(refusals.explain(error, views.table(game))) from error
    ask.answer = str(choice)
    log.append(tx, game, progress)
    return ask


def locked(tx: Transaction, token: str) -> Ask:
    log.lock(tx, asks.by_token(tx, token).seat.game_id)
    return asks.by_token(tx, token)  # It may have been revoked while we waited.


def decided(ask: Ask) -> str:
    # The answer is not named: that to a clearing is a secret, and links get forwarded.
    if ask.answer:
        return _("This decision has been made already, so nothing was changed.")
    return _("The game no longer waits for this decision, so nothing was changed.")
