"""Carries out the commands of a mail, after a confirmation where one is needed."""

from collections.abc import Callable
from dataclasses import dataclass

from pbem import i18n
from pbem.i18n import _, all_of
from pbem.inbound.commands import Command, Verb
from pbem.inbound.conversation import Conversation
from pbem.search.computer import Level
from pbem.services import (
    accounts,
    confirmations,
    games,
    hosting,
    invitations,
    log,
    seating,
    subscriptions,
    typed,
    views,
)
from pbem.services.errors import RefusedError
from pbem.store.games import Game, Invitation
from pbem.store.mails import Kind
from pbem.store.players import Intent


@dataclass(frozen=True, slots=True)
class _Change:
    """What a command would do. It has been checked as far as that can be done beforehand."""

    question: str
    do: Callable[[], None]
    game: Game | None = None


def serve(conversation: Conversation, command: Command) -> None:
    writer = conversation.writer
    if command.verb is Verb.YES and writer.invitation:
        command = Command(Verb.ACCEPT)
    if command.verb is Verb.HELP:
        conversation.answer(Kind.HELP, ask=conversation.open_ask)
    elif command.verb is Verb.GAMES:
        conversation.answer(Kind.GAMES, note="")
    elif command.verb is Verb.BOARD:
        conversation.show(_game(conversation))
    elif confirmed := _confirmed(conversation, command):
        _CHANGES[confirmed.verb](conversation, confirmed).do()
    elif _may_at_once(conversation, command):
        _CHANGES[command.verb](conversation, command).do()
    else:
        _ask_first(conversation, command)


def _may_at_once(conversation: Conversation, command: Command) -> bool:
    if command.verb in (Verb.ACCEPT, Verb.DECLINE):
        return conversation.writer.invitation is not None
    # These two cannot be undone: one ends a game, the other mails people.
    return conversation.from_owner and command.verb not in (Verb.RESIGN, Verb.NEW)


def _ask_first(conversation: Conversation, command: Command) -> None:
    change = _CHANGES[command.verb](conversation, command)
    confirmation = confirmations.request(
        conversation.tx,
        conversation.writer.player,
        Intent.COMMAND,
        verb=command.verb,
        arguments=command.arguments,
        game=change.game and change.game.id,
    )
    conversation.answer(
        Kind.CONFIRM, game=change.game, token=confirmation.token, question=change.question
    )


def _confirmed(conversation: Conversation, command: Command) -> Command | None:
    """The command that this mail confirms, by "yes" or by saying it again."""
    confirmation = conversation.writer.confirmation
    if confirmation:
        asked = Command(
            Verb(confirmation.details["verb"]), tuple(confirmation.details["arguments"])
        )
        if command.verb is Verb.YES or (command == asked and not confirmation.used):
            confirmations.redeem(conversation.tx, confirmation.token, Intent.COMMAND)
            return asked
    if command.verb is Verb.YES:
        raise RefusedError(_("There is nothing to confirm in the mail that you answered."))
    return None


def _game(conversation: Conversation) -> Game:
    """That of the mail which is answered, or else the player's only one."""
    tx, writer = conversation.tx, conversation.writer
    if writer.game:
        return games.visible(tx, writer.game.id, writer.player.id)
    overview = games.overview(tx, writer.player)
    current = overview.waiting + overview.running
    if len(current) != 1:
        raise RefusedError(
            _("Which game? Please send this as a reply to one of that game's mails.")
        )
    return games.visible(tx, current[0].id, writer.player.id)


def _invitation(conversation: Conversation) -> Invitation:
    tx, writer = conversation.tx, conversation.writer
    if writer.game and (invitation := invitations.to_player(tx, writer.game, writer.player)):
        return invitation
    unanswered = games.invitations(tx, writer.player)
    if len(unanswered) != 1:
        raise RefusedError(_("Which invitation? Please send this as a reply to it."))
    return unanswered[0]


def _own_name(conversation: Conversation) -> str | None:
    """A newcomer is called what their mail program calls them."""
    reading = conversation.reading
    if not conversation.from_owner:
        return None
    return typed.contact(conversation.writer.player.address, name=reading.author_name).name


def _resign(conversation: Conversation, _command: Command) -> _Change:
    tx, player = conversation.tx, conversation.writer.player
    game = _game(conversation)
    seating.playing_seat(game, player)

    def do() -> None:
        seating.resign(tx, log.lock(tx, game.id), player)
        conversation.notify(_("You have left the game."), _("Thank you for playing."), game)

    question = _(
        "Do you want to resign from “%(title)s”? "
        "Your pieces leave the board, and you cannot come back.",
        title=views.of(game).title,
    )
    return _Change(question, do, game)


def _new(conversation: Conversation, command: Command) -> _Change:
    tx, player = conversation.tx, conversation.writer.player
    guests = typed.guests(" ".join(command.arguments))
    if all(isinstance(g, typed.Contact) and g.address == player.address for g in guests):
        raise RefusedError(
            _("Please name whom to play: “new ben@example.org” or “new bot:strong”.")
        )

    def do() -> None:
        accounts.welcome(player, _own_name(conversation))
        game = hosting.create(tx, player, hosting.Options(), guests)
        waits = _("The invitations are sent. The game starts once everybody has answered.")
        conversation.notify(
            _("Your game is set up"), _("It has begun.") if game.state else waits, game
        )

    names = all_of(views.computer_name(g) if isinstance(g, Level) else g.address for g in guests)
    return _Change(_("Do you want to start a game with %(names)s?", names=names), do)


def _accept(conversation: Conversation, _command: Command) -> _Change:
    invitation = _invitation(conversation)
    title = views.of(invitation.game).title

    def do() -> None:
        invitations.accept(conversation.tx, invitation, _own_name(conversation))
        text = _("You will get a mail whenever it is your move.")
        conversation.notify(_("You have a seat"), text, invitation.game)

    return _Change(_("Do you want to join “%(title)s”?", title=title), do, invitation.game)


def _decline(conversation: Conversation, _command: Command) -> _Change:
    invitation = _invitation(conversation)
    title = views.of(invitation.game).title

    def do() -> None:
        invitations.decline(conversation.tx, invitation)
        text = _("If you change your mind while a seat is free, reply “accept”.")
        conversation.notify(_("You have declined"), text, invitation.game)

    question = _("Do you want to decline the invitation to “%(title)s”?", title=title)
    return _Change(question, do, invitation.game)


def _start(conversation: Conversation, _command: Command) -> _Change:
    tx = conversation.tx
    game = hosting.hosted(tx, _game(conversation).id, conversation.writer.player)

    def do() -> None:
        seating.start(tx, game)
        conversation.notify(_("The game begins"), views.of(game).status, game)

    return _Change(_("Do you want to start “%(title)s” now?", title=views.of(game).title), do, game)


def _language(conversation: Conversation, command: Command) -> _Change:
    (language,) = command.arguments
    name = i18n.LANGUAGES[language]

    def do() -> None:
        conversation.writer.player.language = language
        with i18n.speaking(language):
            conversation.notify(_("Saved."), _("Your language is now %(name)s.", name=name))

    return _Change(_("Do you want %(name)s to be your language?", name=name), do)


def _receipts(conversation: Conversation, command: Command) -> _Change:
    wanted = command.arguments == ("on",)

    def do() -> None:
        conversation.writer.player.receipts = wanted
        text = (
            _("Each move gets a receipt.") if wanted else _("Only a refused move gets an answer.")
        )
        conversation.notify(_("Saved."), text)

    return _Change(_("Do you want receipts?") if wanted else _("Do you want no more receipts?"), do)


def _stop(conversation: Conversation, _command: Command) -> _Change:
    def do() -> None:
        subscriptions.stop(conversation.writer.player)
        conversation.notify(_("No more mail"), _("To get mail again, reply “mail on”."))

    return _Change(_("Do you want no more mail from us?"), do)


def _mail_on(conversation: Conversation, _command: Command) -> _Change:
    def do() -> None:
        subscriptions.resume(conversation.tx, conversation.writer.player)
        conversation.notify(_("Saved."), _("You will get a mail whenever it is your move."))

    return _Change(_("Do you want mail from us again?"), do)


_CHANGES: dict[Verb, Callable[[Conversation, Command], _Change]] = {
    Verb.RESIGN: _resign,
    Verb.NEW: _new,
    Verb.ACCEPT: _accept,
    Verb.DECLINE: _decline,
    Verb.START: _start,
    Verb.LANGUAGE: _language,
    Verb.RECEIPTS: _receipts,
    Verb.STOP: _stop,
    Verb.MAIL_ON: _mail_on,
}
