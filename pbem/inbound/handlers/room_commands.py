"""`play` and `stop waiting`: the waiting room by mail."""

from dataclasses import replace

from pbem.i18n import _
from pbem.inbound.grammar import room
from pbem.inbound.grammar.commands import Command, Pick, Verb
from pbem.inbound.grammar.reply import Certainty, Reply
from pbem.inbound.handlers.conversation import Change, Changes, Conversation
from pbem.services.accounts import admission, players
from pbem.services.base.errors import RefusedError
from pbem.services.games import asks
from pbem.services.waiting_room import entries
from pbem.services.waiting_room.wishes import PACES, Wish
from pbem.store.mails import MailKind


def meant(conversation: Conversation) -> Conversation:
    """Which reading holds depends on the mail that is answered. In doubt, the writer is asked."""
    reading, writer = conversation.reading, conversation.writer
    in_game = writer.game is not None and writer.game.ended_at is None
    if reading.alternative is None:
        is_free = not (in_game or writer.participant or conversation.awaited)
        if reading.request == Command(Verb.CANCEL) and is_free and _is_waiting(conversation):
            return _read_as(conversation, Reply(request=Command(Verb.STOP_WAITING)))
        return conversation
    readings = reading, reading.alternative
    for_room, usual = readings if _is_for_room(reading) else reversed(readings)
    is_shown = writer.shown or (writer.ask and writer.ask.proposal)
    may_be_move = isinstance(usual.request, Pick) or for_room.request == room.UNCLEAR
    if is_shown or conversation.awaited == "invitation" or (in_game and may_be_move):
        return _read_as(conversation, usual)
    in_tournament = writer.participant or (writer.game and writer.game.tournament_id)
    if usual.request == Command(Verb.LEAVE) and (in_tournament or not _is_waiting(conversation)):
        return _read_as(conversation, usual)
    in_doubt = _may_mean_a_move(conversation, usual) or conversation.open_ask
    if in_doubt or (in_game and for_room.request == Command(Verb.STOP_WAITING)):
        for_room = replace(for_room, certainty=Certainty.ASKED)
    return _read_as(conversation, replace(for_room, alternative=usual))


def is_wish(reply: Reply) -> bool:
    """Whether either reading clearly asks for a game."""
    requests = reply.request, reply.alternative and reply.alternative.request
    return any(getattr(r, "verb", None) is Verb.PLAY and r != room.UNCLEAR for r in requests)


def _is_waiting(conversation: Conversation) -> bool:
    return entries.of(conversation.tx, conversation.writer.player) is not None


def _is_for_room(reply: Reply) -> bool:
    return isinstance(reply.request, Command) and reply.request.verb in CHANGES


def _may_mean_a_move(conversation: Conversation, usual: Reply | None) -> bool:
    writer = conversation.writer
    if not (usual and isinstance(usual.request, Pick)) or writer.answers is MailKind.ROOM:
        return False
    return bool(asks.waiting_for(conversation.tx, writer.player))


def _read_as(conversation: Conversation, reply: Reply) -> Conversation:
    return replace(conversation, reading=replace(conversation.reading, **vars(reply)))


def _play(conversation: Conversation, command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    admission.require(tx, player)  # A stranger may hold the token of some earlier mail.
    if command == room.UNCLEAR:
        raise RefusedError(
            _(
                "To have us find you a game, write “play”, or for example “play 3 fast with "
                "computers”. To choose whom you play, write “new ben@example.org” or "
                "“new bot:strong”."
            )
        )
    waiting = entries.of(tx, player)
    wish = _changed(waiting.wish if waiting else Wish(), command)
    wish.check()
    programs = _switch(command, "programs", player.meets_programs)

    def do() -> None:
        players.welcome(player, conversation.own_name)
        player.meets_programs = programs
        if game := entries.enter(tx, player, wish):
            said = _("The game begins"), _("We have found you a game.")
            conversation.notify(*said, game, unless=MailKind.START)
        else:
            conversation.answer(MailKind.ROOM, what="waiting")

    said = [_("Do you want us to find you a new game: %(wish)s?", wish=wish.in_words)]
    if wish.computers:
        said.append(_("After a day, computers fill the table."))
    if programs:
        said.append(_("You also play against programs."))
    if conversation.open_ask or _may_mean_a_move(conversation, conversation.reading.alternative):
        said.append(_("If you meant a move, send it as a reply to the mail that asks for it."))
    return Change(" ".join(said), do)


def _changed(wish: Wish, command: Command) -> Wish:
    for argument in command.arguments:
        if argument.isdigit():
            wish = replace(wish, size=int(argument))
        elif argument in PACES:
            wish = replace(wish, move_hours=PACES[argument])
        elif argument.endswith(" days"):
            wish = replace(wish, move_hours=24 * int(argument.removesuffix(" days")))
    return replace(wish, computers=_switch(command, "computers", wish.computers))


def _switch(command: Command, what: str, was: bool) -> bool:
    return f"with {what}" in command.arguments or (
        was and f"without {what}" not in command.arguments
    )


def _leave(conversation: Conversation, _command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    not_waiting = _("You are not in the waiting room. To leave a game, reply “resign” to its mail.")
    if not _is_waiting(conversation):
        raise RefusedError(not_waiting)

    def do() -> None:
        if not entries.leave(tx, player):
            raise RefusedError(not_waiting)
        text = _("Whenever you want a game again, reply “play”.")
        conversation.notify(_("You have left the waiting room"), text)

    return Change(_("Do you want to leave the waiting room? Your games go on."), do)


CHANGES: Changes = {Verb.PLAY: _play, Verb.STOP_WAITING: _leave}
