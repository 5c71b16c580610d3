"""The commands for a player's own seat in a running game: orders, talk and pauses."""

from collections.abc import Callable

from pbem.i18n import _
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.handlers.conversation import Change, Changes, Conversation
from pbem.render.sentences.orders import describe_orders
from pbem.render.sentences.own_words import in_own_words
from pbem.search.standing_orders import ClearingOrder
from pbem.services.base.site import Transaction
from pbem.services.games import offers, remarks, seats, views
from pbem.services.notify import promises
from pbem.services.play import breaks, orders, seating
from pbem.store.games import Seat


def hold_turns(command: Command) -> int:
    return int(command.arguments[0]) if command.arguments else orders.DEFAULT_HOLD


def _for_seat(
    act: Callable[[Transaction, Seat, Command], str],
) -> Callable[[Conversation, Command], Change]:
    """`act` gets the seat with its game locked, and returns what to answer."""

    def change(conversation: Conversation, command: Command) -> Change:
        tx, player, game = conversation.tx, conversation.writer.player, conversation.game()

        def do() -> None:
            conversation.notify(
                _("Done"), act(tx, seats.locked(tx, game.id, player), command), game
            )

        question = _(
            "Do you want “%(command)s” to be carried out in “%(title)s”?",
            command=_as_typed(command),
            title=views.of(game).title,
        )
        return Change(question, do, game)

    return change


def _as_typed(command: Command) -> str:
    """In the words of the player's language."""
    words = {Verb.HOLD: _("hold"), Verb.CLEARINGS: _("always"), Verb.SAY: _("say:")}
    words |= {Verb.PAUSE: _("pause"), Verb.RESUME: _("resume"), Verb.BACK: _("back")}
    given = " ".join(command.arguments)
    if command.verb is Verb.CLEARINGS:
        given = in_own_words(given)
    return f"{words[command.verb]} {given}".strip()


def _hold(tx: Transaction, seat: Seat, command: Command) -> str:
    orders.hold(tx, seat, hold_turns(command))
    return f"{describe_orders(seat.orders)} {views.of(seat.game).status}"


def _clearings(tx: Transaction, seat: Seat, command: Command) -> str:
    order, *fields = command.arguments
    orders.for_clearings(tx, seat, ClearingOrder(order), [int(field) for field in fields])
    return " ".join(filter(None, (describe_orders(seat.orders), offers.why_asked(seat))))


def _say(tx: Transaction, seat: Seat, command: Command) -> str:
    remarks.say(tx, seat, command.arguments[0])
    if seat.game.ended_at:
        return _("The game is over, so the others can read this only on its page.")
    return _("The others will read: “%(text)s”", text=command.arguments[0])


def _pause(tx: Transaction, seat: Seat, _command: Command) -> str:
    return breaks.pause(tx, seat)


def _resume(tx: Transaction, seat: Seat, _command: Command) -> str:
    return _and_vacation(tx, seat, breaks.resume(tx, seat))


def _back(tx: Transaction, seat: Seat, _command: Command) -> str:
    seating.hand_over(tx, seat, None)
    assert seat.player
    return _and_vacation(tx, seat, promises.of_turns(seat.player))


def _and_vacation(tx: Transaction, seat: Seat, text: str) -> str:
    """Whoever says that they are back may well mean from their vacation."""
    until = seat.player and seat.player.vacation_until
    if until and until > tx.now:
        return text + " " + _("Your vacation still runs. To end it, reply “vacation off”.")
    return text


CHANGES: Changes = {
    Verb.HOLD: _for_seat(_hold),
    Verb.CLEARINGS: _for_seat(_clearings),
    Verb.SAY: _for_seat(_say),
    Verb.PAUSE: _for_seat(_pause),
    Verb.RESUME: _for_seat(_resume),
    Verb.BACK: _for_seat(_back),
}
