"""The commands that set a game up, join it or leave it."""

from collections.abc import Sequence

from pbem.i18n import _, all_of
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.handlers.conversation import Change, Changes, Conversation
from pbem.search.computer import Level
from pbem.services.accounts import admission, players
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.games import log, lookup, views
from pbem.services.lobby import hosting, invitations
from pbem.services.play import seating
from pbem.store.games import Game, Invitation
from pbem.store.mails import MailKind


def _invitation(conversation: Conversation) -> Invitation:
    tx, writer = conversation.tx, conversation.writer
    if writer.game and (invitation := invitations.to_player(tx, writer.game, writer.player)):
        return invitation
    unanswered = lookup.invitations(tx, writer.player)
    if len(unanswered) != 1:
        raise RefusedError(_("Which invitation? Please send this as a reply to it."))
    return unanswered[0]


def _own_name(conversation: Conversation) -> str | None:
    """A newcomer is called what their mail program calls them."""
    reading = conversation.reading
    if not conversation.from_owner:
        return None
    contact = user_input.contact(conversation.writer.player.address, name=reading.author_name)
    return None if contact.guessed else contact.name


def _names(guests: Sequence[user_input.Contact | Level]) -> str:
    return all_of(views.nameless(g) if isinstance(g, Level) else g.address for g in guests)


def _tell_set_up(conversation: Conversation, game: Game) -> None:
    if game.state:
        text = _("It has begun.")
    elif invitations.unanswered(conversation.tx, game):
        text = _("The invitations are sent. The game starts once everybody has answered.")
    else:
        text = _("No invitation is open. To ask somebody else, reply “invite” with their address.")
    conversation.notify(_("Your game is set up"), text, game, unless=MailKind.START)


def _tell_seated(conversation: Conversation, game: Game) -> None:
    text = _("You will get a mail whenever it is your move.")
    conversation.notify(_("You have a seat"), text, game, unless=MailKind.START)


def _resign(conversation: Conversation, _command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    game = conversation.game()
    seating.playing_seat(game, player)

    def do() -> None:
        seating.resign(tx, log.lock(tx, game.id), player)
        conversation.notify(
            _("You have left the game."), _("Thank you for playing."), game, unless=MailKind.OVER
        )

    question = _(
        "Do you want to resign from “%(title)s”? "
        "Your pieces leave the board, and you cannot come back.",
        title=views.of(game).title,
    )
    return Change(question, do, game)


def _new(conversation: Conversation, command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    admission.require(tx, player)  # A stranger may hold the token of some earlier mail.
    guests = user_input.guests(" ".join(command.arguments))
    if all(isinstance(g, user_input.Contact) and g.address == player.address for g in guests):
        raise RefusedError(
            _("Please name whom to play: “new ben@example.org” or “new bot:strong”.")
        )

    def do() -> None:
        players.welcome(player, _own_name(conversation))
        _tell_set_up(conversation, hosting.create(tx, player, hosting.Options(), guests))

    return Change(_("Do you want to start a game with %(names)s?", names=_names(guests)), do)


def _invite(conversation: Conversation, command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    game = hosting.hosted(tx, conversation.game().id, player)
    guests = user_input.guests(" ".join(command.arguments))

    def do() -> None:
        invitations.invite(tx, game, player, guests)
        text = _("Whoever accepts gets a seat. Nobody is invited twice, nor after declining.")
        if game.state is None:
            text += " " + _("To begin without waiting for anybody else, reply “start”.")
        conversation.notify(_("Done"), text, game)

    question = _(
        "Do you want to invite %(names)s to “%(title)s”?",
        names=_names(guests),
        title=views.of(game).title,
    )
    return Change(question, do, game)


def _rematch(conversation: Conversation, _command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    admission.require(tx, player)
    finished = lookup.locked(tx, conversation.game().id, player)
    hosting.require_rematch(finished, player)

    def do() -> None:
        game = tx.db.get_one(Game, hosting.rematch(tx, finished, player))
        seating.playing_seat(game, player)
        if game.host_id == player.id:
            _tell_set_up(conversation, game)
        else:
            _tell_seated(conversation, game)

    question = _("Do you want a rematch of “%(title)s”?", title=views.of(finished).title)
    return Change(question, do, finished)


def _accept(conversation: Conversation, _command: Command) -> Change:
    invitation = _invitation(conversation)
    title = views.of(invitation.game).title

    def do() -> None:
        invitations.accept(conversation.tx, invitation, _own_name(conversation))
        _tell_seated(conversation, invitation.game)

    return Change(_("Do you want to join “%(title)s”?", title=title), do, invitation.game)


def _decline(conversation: Conversation, _command: Command) -> Change:
    invitation = _invitation(conversation)
    title = views.of(invitation.game).title

    def do() -> None:
        invitations.decline(conversation.tx, invitation)
        text = _("If you change your mind while a seat is free, reply “accept”.")
        conversation.notify(_("You have declined"), text, invitation.game)

    question = _("Do you want to decline the invitation to “%(title)s”?", title=title)
    return Change(question, do, invitation.game)


def _start(conversation: Conversation, _command: Command) -> Change:
    tx = conversation.tx
    game = hosting.hosted(tx, conversation.game().id, conversation.writer.player)

    def do() -> None:
        seating.start(tx, game)
        conversation.notify(
            _("The game begins"), views.of(game).status, game, unless=MailKind.START
        )

    return Change(_("Do you want to start “%(title)s” now?", title=views.of(game).title), do, game)


CHANGES: Changes = {
    Verb.RESIGN: _resign,
    Verb.NEW: _new,
    Verb.INVITE: _invite,
    Verb.REMATCH: _rematch,
    Verb.ACCEPT: _accept,
    Verb.DECLINE: _decline,
    Verb.START: _start,
}
