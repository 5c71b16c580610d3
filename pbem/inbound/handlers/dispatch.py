"""Does what a mail asks for, and sees to it that a person gets an answer."""

from contextlib import suppress

from pbem import i18n
from pbem.i18n import _
from pbem.inbound.grammar.commands import Command, Link, Trouble, Unreadable, Verb
from pbem.inbound.grammar.reply import Certainty
from pbem.inbound.handlers import confirming, moves, reports, room_commands, typo_commands
from pbem.inbound.handlers.conversation import Conversation
from pbem.inbound.reading import Nature, Reading
from pbem.services.accounts import admission, players
from pbem.services.base import limits, user_input
from pbem.services.base.errors import RefusedError, UnknownLinkError
from pbem.services.base.site import Transaction
from pbem.services.games import asks, lookup
from pbem.services.mailroom import senders
from pbem.services.mailroom.inbox import Outcome
from pbem.services.mailroom.senders import Writer
from pbem.services.notify import subscriptions
from pbem.store.mails import MailKind

_THANKS = Unreadable(Trouble.ONLY_THANKS)
_FOR_STRANGERS = (Verb.HELP, Verb.RULES, Verb.NEW, Verb.TOURNAMENT, Verb.GAMES)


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
        players.take_name(
            writer.player, user_input.called(writer.player.address, reading.author_name)
        )
    if not writer.player.confirmed and reading.language:
        writer.player.language = reading.language
    with i18n.speaking(writer.player.language):
        try:
            with tx.db.begin_nested():  # A refusal must leave nothing half done.
                if unread_because:
                    raise RefusedError(_(unread_because))
                _serve(room_commands.meant(conversation))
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
    wanted |= room_commands.is_wish(reading)
    if wanted and limits.ANSWERS_TO_STRANGERS.allows(tx, "all"):
        return Writer(players.known_or_new(tx, contact))
    return None


def _serve(conversation: Conversation) -> None:
    reading, writer = conversation.reading, conversation.writer
    request = typo_commands.meant(conversation) or reading.request
    if isinstance(request, Command) and not moves.is_about_the_move(conversation, request):
        for command in (request, *reading.extras):
            confirming.serve(conversation, command, sure=reading.certainty is not Certainty.ASKED)
        for command in reading.queried:
            with suppress(RefusedError):  # It was a line of the signature, then.
                confirming.serve(conversation, command, sure=False)
        if writer.ask and (reading.words or request.verb in (Verb.HELP, Verb.RULES)):
            moves.stop_waiting(conversation, writer.ask)
    elif isinstance(request, Link) and request.token != writer.token:
        raise UnknownLinkError
    # That needs no answer, unless the writer may believe that it has settled something.
    elif request == _THANKS and not (conversation.awaited or writer.confirmation):
        return
    elif writer.ask:
        moves.decide(conversation, writer.ask)
    elif conversation.awaited == "invitation":
        confirming.serve(conversation, Command(Verb.ACCEPT), sure=False)
    elif isinstance(request, Unreadable):
        raise RefusedError(moves.explain(request))
    else:
        _redirect(conversation)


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
