"""Replies about a decision: a move is played, held, asked back, withdrawn or refused."""

from dataclasses import replace

from pbem.engine import notation
from pbem.engine.errors import MalformedError
from pbem.i18n import N_, _
from pbem.inbound.grammar.commands import Command, Trouble, Unreadable, Verb
from pbem.inbound.grammar.phrases import STEPS
from pbem.inbound.grammar.reply import Certainty
from pbem.inbound.handlers import confirming, nearest
from pbem.inbound.handlers.conversation import Conversation
from pbem.inbound.handlers.seat_commands import hold_turns
from pbem.render.sentences import refusals
from pbem.services.base.errors import RefusedError
from pbem.services.play import proposals, receipts, turns
from pbem.store.games import Ask, Proposal
from pbem.store.mails import MailKind

_ANSWERS_TO_A_SHOWN_MOVE = (Verb.YES, Verb.NO, Verb.CANCEL)
_TROUBLES = {
    Trouble.NOTHING_TYPED: N_("Your mail held nothing but the quote. Please write above it."),
    Trouble.PARTLY_UNDERSTOOD: N_(
        "“%(text)s” was only partly understood. Please send just the whole move, or one command."
    ),
    Trouble.SEVERAL: N_("Your mail holds more than one move or command. Please send just one."),
}
_NO_ANSWER = N_(
    "No answer was found. Write “home all” to send your pieces there back to the start, "
    "or “keep” to leave them."
)


def is_about_the_move(conversation: Conversation, command: Command) -> bool:
    ask = conversation.writer.ask
    if ask is None:
        return False
    # Whoever shouts "Stop!" at a held move does not want to be left without mail.
    if command.verb is Verb.STOP:
        return ask.held_until is not None
    is_shown = bool(conversation.writer.shown or ask.proposal)
    return command.verb is Verb.CANCEL or (is_shown and command.verb in _ANSWERS_TO_A_SHOWN_MOVE)


def decide(conversation: Conversation, ask: Ask) -> None:
    ask, request = turns.locked(conversation.tx, ask.token), conversation.reading.request
    if not ask.open:
        # It may be a mistyped command, which "decided" alone would not reveal.
        unread = f"{explain(request)} " if isinstance(request, Unreadable) else ""
        conversation.show(ask.seat.game, unread + turns.decided(ask))
    elif isinstance(request, Unreadable):
        _unreadable(conversation, ask, request)
    elif not isinstance(request, Command):
        _propose(conversation, ask, Proposal(str(request)), conversation.reading.certainty)
    elif request.verb is Verb.YES:
        _agree(conversation, ask)
    else:
        note = _("Your move is withdrawn.") if ask.proposal else _("No move was waiting.")
        ask.drop_proposal()
        conversation.show(ask.seat.game, f"{note} {_('Nothing was played.')}")


def stop_waiting(conversation: Conversation, ask: Ask) -> None:
    """Words that we do not understand may be a protest, so a held move now needs a yes."""
    ask = turns.locked(conversation.tx, ask.token)
    if ask.proposal and ask.held_until:
        _show(conversation, ask, ask.proposal, held=False, was_held=True)


def explain(unreadable: Unreadable) -> str:
    try:
        # The engine's objection would only confuse if the words did not begin as a move.
        if STEPS.match(notation.tidy(unreadable.text)):
            notation.read(unreadable.text)
    except MalformedError as error:
        return refusals.explain(error)
    if unreadable.error:
        return refusals.explain(unreadable.error)
    return _(_TROUBLES.get(unreadable.cause, confirming.NOT_FOUND), text=unreadable.text)


def _agree(conversation: Conversation, ask: Ask) -> None:
    """A yes plays only what the mail that it answers has shown, or what its writer has typed."""
    shown, latest = conversation.writer.shown, ask.proposal
    if latest and (shown == latest.move or not (shown or latest.guessed)):
        _propose(conversation, ask, latest, conversation.reading.certainty)
    else:
        _propose(conversation, ask, Proposal(shown or str(latest and latest.move)), Certainty.ASKED)


def _propose(conversation: Conversation, ask: Ask, typed: Proposal, certainty: Certainty) -> None:
    tx, extras = conversation.tx, {each.verb: each for each in conversation.reading.extras}
    say, hold = extras.pop(Verb.SAY, None), extras.pop(Verb.HOLD, None)
    typed = replace(typed, say=say.arguments[0]) if say else typed
    typed = replace(typed, hold=hold_turns(hold)) if hold else typed
    try:
        proposal = proposals.play(tx, ask, typed, on_trial=certainty is not Certainty.SURE)
    except RefusedError as error:
        _refuse(conversation, ask, str(error), (typed.move,))
        return
    if certainty is Certainty.SURE:
        if conversation.writer.player.receipts:
            conversation.answer(MailKind.RECEIPT, ask=ask, **receipts.details(tx, ask, proposal))
            receipts.plan(tx, ask.seat.game)
    else:
        _show(conversation, ask, proposal, held=certainty is Certainty.HELD)
    for command in extras.values():
        confirming.serve(conversation, command, sure=certainty is Certainty.SURE)


def _show(
    conversation: Conversation, ask: Ask, proposal: Proposal, *, held: bool, was_held: bool = False
) -> None:
    token = proposals.put(conversation.tx, ask, proposal)
    is_told = conversation.answer(
        MailKind.HELD if held else MailKind.ASKED,
        ask=ask,
        reply_token=token,
        move=proposal.move,
        was_held=was_held,
        words=conversation.words_for_the_table,
    )
    if held and is_told:
        proposals.hold(conversation.tx, ask)


def _unreadable(conversation: Conversation, ask: Ask, unreadable: Unreadable) -> None:
    if ask.held_until and not unreadable.attempts:
        if unreadable.cause is not Trouble.ONLY_THANKS:
            stop_waiting(conversation, ask)
    elif ask.clearing and unreadable.cause is Trouble.NOT_FOUND:
        conversation.refuse(_(_NO_ANSWER))
    else:
        _refuse(conversation, ask, explain(unreadable), unreadable.attempts)


def _refuse(conversation: Conversation, ask: Ask, reason: str, attempts: tuple[str, ...]) -> None:
    """Another move withdraws the one before, even if it cannot be played itself."""
    if attempts and ask.held_until:
        reason += " " + _("Your earlier move is withdrawn.")
    if attempts:
        ask.drop_proposal()
    legal = (nearest.legal_reading(ask, attempt) for attempt in attempts)
    readings = list(dict.fromkeys(str(reading) for reading in legal if reading))
    if len(readings) == 1:
        token = proposals.put(conversation.tx, ask, Proposal(readings[0], guessed=True))
        conversation.refuse(reason, ask, reply_token=token, move=readings[0])
    else:
        conversation.refuse(reason, ask, readings="\n".join(readings))
