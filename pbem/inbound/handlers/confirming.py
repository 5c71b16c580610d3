"""Carries out the commands of a mail, after a confirmation where one is needed."""

from pbem.i18n import N_, _
from pbem.inbound.grammar.commands import SEAT_VERBS, Command, Verb
from pbem.inbound.handlers import (
    account_commands,
    personal_commands,
    report_commands,
    room_commands,
    seat_commands,
    table_commands,
    tournament_commands,
    typo_commands,
)
from pbem.inbound.handlers.conversation import Change, Conversation
from pbem.services.accounts import confirmations
from pbem.services.base.errors import RefusedError
from pbem.services.games import asks
from pbem.services.mailroom.senders import Writer
from pbem.services.play import pauses
from pbem.store.mails import MailKind
from pbem.store.players import Intent

NOT_FOUND = N_("No move or command was found. Please put it on a line of its own.")

_CHANGES = table_commands.CHANGES | seat_commands.CHANGES | account_commands.CHANGES
_CHANGES |= tournament_commands.CHANGES | room_commands.CHANGES
_CHANGES |= personal_commands.CHANGES | typo_commands.CHANGES | report_commands.CHANGES
# These play, end a game or mail strangers, which cannot be undone.
_WEIGHTY = {Verb.HOLD, Verb.CLEARINGS, Verb.RESIGN, Verb.NEW, Verb.INVITE}
_WEIGHTY |= {Verb.UNINVITE, Verb.CORRECT, Verb.LATECOMERS, Verb.TOURNAMENT}
_ANSWERS_TO_INVITATION = (Verb.ACCEPT, Verb.DECLINE)


def serve(conversation: Conversation, command: Command, *, sure: bool) -> None:
    """A command that is not `sure` was only guessed, or stood among doubtful words."""
    command = _meant(conversation.writer, command)
    if command.verb is Verb.REPORT:
        command = report_commands.pinned(conversation, command)
    if not sure and conversation.writer.is_guest and command.verb in _ANSWERS_TO_INVITATION:
        # Its own token goes round, so a yes accepts and a no declines.
        change = _change(conversation, Command(Verb.ACCEPT))
        conversation.answer(MailKind.CONFIRM, question=change.question, awaited="invitation")
    elif not sure and command.verb in (Verb.YES, Verb.NO):
        unclear = _("Your answer was not clear. Please send just one word.")
        raise RefusedError(unclear if conversation.writer.confirmation else _(NOT_FOUND))
    elif command.verb in (Verb.NO, Verb.CANCEL):
        _take_back(conversation)
    elif command.verb is Verb.HELP:
        conversation.answer(MailKind.HELP, ask=conversation.open_ask, awaited=conversation.awaited)
    elif command.verb is Verb.RULES:
        conversation.answer(MailKind.RULES, awaited=conversation.awaited)
    elif command.verb is Verb.GAMES:
        conversation.answer(MailKind.GAMES, note="")
    elif command.verb is Verb.BOARD:
        conversation.show(conversation.game())
    elif command.verb is Verb.STANDINGS:
        tournament_commands.standings(conversation)
    elif sure and (confirmed := _confirmed(conversation, command)):
        _change(conversation, confirmed).do()
    else:
        change = _change(conversation, command)
        if sure and not change.weighty and _may_at_once(conversation, command):
            change.do()
        else:
            _ask_first(conversation, change.exactly or command, change)


def _change(conversation: Conversation, command: Command) -> Change:
    meanings = tournament_commands.IN_REPLY if conversation.writer.participant else {}
    return (_CHANGES | meanings)[command.verb](conversation, command)


def _meant(writer: Writer, command: Command) -> Command:
    """Yes and no answer the question of the mail that they reply to."""
    if command.verb not in (Verb.YES, Verb.NO):
        return command
    if writer.is_guest:
        return Command(Verb.ACCEPT if command.verb is Verb.YES else Verb.DECLINE)
    if writer.answers is MailKind.NEWS and writer.game and pauses.is_proposed(writer.game):
        return Command(Verb.PAUSE if command.verb is Verb.YES else Verb.RESUME)
    return command


def _take_back(conversation: Conversation) -> None:
    confirmation = conversation.writer.confirmation
    if confirmation is None:
        raise RefusedError(_("There is nothing to confirm in the mail that you answered."))
    confirmations.redeem(conversation.tx, confirmation.token, Intent.COMMAND)
    conversation.notify(_("Done"), _("Nothing was changed."))


def _may_at_once(conversation: Conversation, command: Command) -> bool:
    if command.verb in (Verb.ACCEPT, Verb.DECLINE):
        return bool(conversation.writer.invitation or conversation.writer.entry)
    if command.verb is Verb.ADDRESS:  # It may come from the new one. Both are asked in any case.
        return conversation.writer.token is not None
    if command.verb in SEAT_VERBS and conversation.writer.ask:
        return asks.is_newest(conversation.tx, conversation.writer.ask)
    return conversation.from_owner and command.verb not in _WEIGHTY


def _ask_first(conversation: Conversation, command: Command, change: Change) -> None:
    participant = conversation.writer.participant
    confirmation = confirmations.request(
        conversation.tx,
        conversation.writer.player,
        Intent.COMMAND,
        verb=command.verb,
        arguments=command.arguments,
        names=command.names,
        game=change.game and change.game.id,
        tournament=participant and participant.tournament_id,
    )
    conversation.answer(
        MailKind.CONFIRM, game=change.game, token=confirmation.token, question=change.question
    )


def _confirmed(conversation: Conversation, command: Command) -> Command | None:
    """The command that this mail confirms, by "yes" or by saying it again."""
    confirmation = conversation.writer.confirmation
    if confirmation:
        kept = confirmation.details
        asked = Command(Verb(kept["verb"]), tuple(kept["arguments"]), tuple(kept.get("names", ())))
        if command.verb is Verb.YES or (command == asked and not confirmation.used):
            confirmations.redeem(conversation.tx, confirmation.token, Intent.COMMAND)
            return asked
    if command.verb is Verb.YES:
        raise RefusedError(_("There is nothing to confirm in the mail that you answered."))
    return None
