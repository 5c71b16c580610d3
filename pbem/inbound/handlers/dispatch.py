"""Does what a mail asks for, and sees to it that a person gets an answer."""

from pbem import i18n
from pbem.i18n import N_, _
from pbem.inbound.grammar import phrases, sentences
from pbem.inbound.grammar.commands import Command, Link, Trouble, Unreadable, Verb
from pbem.inbound.handlers import confirming, reports
from pbem.inbound.handlers.conversation import Conversation
from pbem.inbound.handlers.seat_commands import hold_turns
from pbem.inbound.reading import Nature, Reading
from pbem.render.sentences import narration, refusals
from pbem.render.sentences.orders import describe_orders
from pbem.services.accounts import admission, players
from pbem.services.base import limits, user_input
from pbem.services.base.errors import RefusedError, UnknownLinkError
from pbem.services.base.site import Transaction
from pbem.services.games import asks, log, lookup, views
from pbem.services.mailroom import senders
from pbem.services.mailroom.inbox import Outcome
from pbem.services.mailroom.senders import Writer
from pbem.services.notify import subscriptions
from pbem.services.play import turns
from pbem.store.mails import MailKind

_FOR_STRANGERS = (Verb.HELP, Verb.NEW, Verb.GAMES)
_TROUBLES = {
    Trouble.NOTHING_TYPED: N_("Your mail held nothing but the quote. Please write above it."),
    Trouble.NOT_FOUND: N_("No move or command was found. Please put it on a line of its own."),
    Trouble.PARTLY_UNDERSTOOD: N_(
        "“%(text)s” was only partly understood. Please send just the whole move, or one command."
    ),
    Trouble.SEVERAL: N_("Your mail holds more than one move or command. Please send just one."),
}
_NO_ANSWER = N_(
    "No answer was found. Write “home all” to send your pieces there back to the start, "
    "or “keep” to leave them."
)


def act(tx: Transaction, reading: Reading, *, unread_because: str | None = None) -> Outcome:
    """`unread_because` is marked for translation."""
    if reading.kind is not Nature.REPLY or reading.unsubscribes:
        return reports.note(tx, reading)
    writer = _writer(tx, reading)
    if writer is None:
        return Outcome("unknown sender")
    if writer.player.blocked:
        return Outcome("blocked", writer.player, writer.game)
    conversation = Conversation(tx, reading, writer)
    if conversation.from_owner:
        subscriptions.heard_from(tx, writer.player)
    if not writer.player.confirmed and reading.language:
        writer.player.language = reading.language
    with i18n.speaking(writer.player.language):
        try:
            with tx.db.begin_nested():  # A refusal must leave nothing half done.
                if unread_because:
                    raise RefusedError(_(unread_because))
                _serve(conversation)
        except RefusedError as error:
            conversation.refuse(str(error))
            return Outcome("refused", writer.player, writer.game)
    return Outcome("answered", writer.player, writer.game)


def _writer(tx: Transaction, reading: Reading) -> Writer | None:
    request = reading.request
    # A pasted link says itself which decision it is for, and no other may stand in for it.
    pasted = [request.token] if isinstance(request, Link) else []
    if writer := senders.by_tokens(tx, [*pasted, *reading.tokens]):
        return writer
    try:
        contact = user_input.contact(reading.author or "", name=reading.author_name)
    except RefusedError:
        return None
    player = players.by_address(tx, contact.address)
    if not admission.allows(tx, player):
        return None
    if player:
        return Writer(player)
    # Answering every stranger would answer spam, at addresses that it has forged.
    wanted = isinstance(request, Command) and request.verb in _FOR_STRANGERS
    if wanted and limits.ANSWERS_TO_STRANGERS.allows(tx, "all"):
        return Writer(players.known_or_new(tx, contact))
    return None


def _serve(conversation: Conversation) -> None:
    request, writer = conversation.reading.request, conversation.writer
    if isinstance(request, Command):
        confirming.serve(conversation, request)
    elif isinstance(request, Link) and request.token != writer.token:
        raise UnknownLinkError
    elif _only_thanks(conversation):
        return
    elif writer.ask:
        _decide(conversation, writer.ask.token)
    elif isinstance(request, Unreadable):
        raise RefusedError(_explain(request))
    else:
        _redirect(conversation)


def _only_thanks(conversation: Conversation) -> bool:
    """That needs no answer, unless the writer may believe that it has settled something."""
    writer, request = conversation.writer, conversation.reading.request
    if conversation.awaited or writer.confirmation or not isinstance(request, Unreadable):
        return False
    name = sentences.tidy(writer.player.name)
    lines = {sentences.tidy(line) for line in conversation.reading.typed.splitlines()}
    closings = [phrases.SIGN_OFF.fullmatch(line) for line in lines - {"", name, *name.split()}]
    return all(closings) and any(closing and closing["thanks"] for closing in closings)


def _decide(conversation: Conversation, token: str) -> None:
    tx, request = conversation.tx, conversation.reading.request
    ask = turns.locked(tx, token)
    if not ask.open:
        # It may be a mistyped command, which "decided" alone would not reveal.
        unread = f"{_explain(request)} " if isinstance(request, Unreadable) else ""
        conversation.show(ask.seat.game, unread + turns.decided(ask))
        return
    if isinstance(request, Unreadable):
        unanswered = ask.clearing and request.cause is Trouble.NOT_FOUND
        raise RefusedError(_(_NO_ANSWER) if unanswered else _explain(request))
    riders = {rider.verb: rider for rider in conversation.reading.riders}
    say = riders[Verb.SAY].arguments[0] if Verb.SAY in riders else ""
    hold = hold_turns(riders[Verb.HOLD]) if Verb.HOLD in riders else None
    turns.play(tx, ask, str(request), say=say, hold=hold)
    if conversation.writer.player.receipts:
        own_move = (
            [] if ask.clearing else log.read(tx, ask.seat.game, after=ask.seat.news_after - 1)[:1]
        )
        told = "".join(line.text for line in narration.tell(own_move, views.table(ask.seat.game)))
        conversation.answer(
            MailKind.RECEIPT,
            ask=ask,
            move=str(ask.answer),
            told=told,
            said=say,
            ordered="" if hold is None else describe_orders(ask.seat.orders),
            clearing=ask.clearing,
        )


def _redirect(conversation: Conversation) -> None:
    """A move without a decision's token plays nothing, but our answer can be replied to."""
    writer = conversation.writer
    note = _("A move counts only as a reply to the mail that asks for it, so nothing was played.")
    waiting = asks.waiting_for(conversation.tx, writer.player)
    if writer.game and lookup.seat_of(writer.game, writer.player.id):
        conversation.show(writer.game, note)
    elif len(waiting) == 1:
        conversation.refuse(note, waiting[0])
    else:
        conversation.answer(MailKind.GAMES, note=note)


def _explain(unreadable: Unreadable) -> str:
    if unreadable.error:
        return refusals.explain(unreadable.error)
    return _(_TROUBLES[unreadable.cause], text=unreadable.text)
