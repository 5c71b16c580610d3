"""The commands that set a game up, join it or leave it."""

from collections.abc import Sequence

from pbem.engine.position import MIN_PLAYERS
from pbem.i18n import _, all_of
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.handlers.conversation import Change, Changes, Conversation
from pbem.search.computer import Level
from pbem.services.accounts import admission, players
from pbem.services.base import calendars, user_input
from pbem.services.base.errors import RefusedError
from pbem.services.games import gathering, gathering_words, log, lookup, views
from pbem.services.lobby import hosting, invitations, joining, rematches
from pbem.services.notify import promises
from pbem.services.play import seating
from pbem.store.games import Game, Invitation, Reaction
from pbem.store.mails import MailKind


def _invitation(conversation: Conversation) -> Invitation:
    tx, writer = conversation.tx, conversation.writer
    if writer.game and (invitation := gathering.invitation_of(writer.game, writer.player.id)):
        return invitation
    unanswered = lookup.invitations(tx, writer.player)
    if len(unanswered) != 1:
        raise RefusedError(_("Which invitation? Please send this as a reply to it."))
    return unanswered[0]


def names(guests: Sequence[user_input.Contact | Level]) -> str:
    return all_of(views.nameless(g) if isinstance(g, Level) else g.address for g in guests)


def _guests(command: Command) -> list[user_input.Contact | Level]:
    named = {each.address: each for each in map(user_input.contact, command.names)}
    guests = user_input.guests(" ".join(command.arguments))
    return [each if isinstance(each, Level) else named.get(each.address, each) for each in guests]


def _where_it_stands(conversation: Conversation, game: Game) -> str:
    view, zone = views.of(game), calendars.zone_of(conversation.writer.player)
    if view.waiting is None:
        return view.status
    return f"{view.waiting.status} {view.waiting.outlook(lambda at: calendars.in_words(at, zone))}"


def tell_host(conversation: Conversation, headline: str, game: Game, said: list[str]) -> None:
    said = [*said, _where_it_stands(conversation, game)]
    if game.state is None and len(game.seats) >= MIN_PLAYERS:
        said.append(_("To begin without waiting for anybody else, reply “start”."))
    elif game.state is None and not gathering.unanswered(game):
        said.append(_("To ask somebody else, reply “invite” with their address."))
    conversation.notify(headline, " ".join(said), game)


def _tell_set_up(conversation: Conversation, game: Game, said: list[str]) -> None:
    if game.state:
        conversation.notify(
            _("Your game is set up"), _("It has begun."), game, unless=MailKind.START
        )
    else:
        tell_host(conversation, _("Your game is set up"), game, said)


def _tell_seated(conversation: Conversation, game: Game) -> None:
    seating.playing_seat(game, conversation.writer.player)
    said = _where_it_stands(conversation, game), promises.of_turns(conversation.writer.player)
    conversation.notify(_("You have a seat"), " ".join(said), game, unless=MailKind.START)


def _resign(conversation: Conversation, _command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    game = conversation.game()
    seat = seating.playing_seat(game, player)

    def do() -> None:
        seating.resign(tx, log.lock(tx, game.id), player)
        conversation.notify(
            _("You have left the game."), _("Thank you for playing."), game, unless=MailKind.OVER
        )

    title = views.of(game).title
    if game.state is None:
        question = _("Do you want to give up your seat in “%(title)s”?", title=title)
        return Change(f"{question} {gathering_words.cost_of_leaving(seat)}", do, game)
    question = _(
        "Do you want to resign from “%(title)s”? "
        "Your pieces leave the board, and you cannot come back.",
        title=title,
    )
    return Change(question, do, game)


def _new(conversation: Conversation, command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    admission.require(tx, player)  # A stranger may hold the token of some earlier mail.
    guests = _guests(command)
    if all(isinstance(g, user_input.Contact) and g.address == player.address for g in guests):
        raise RefusedError(
            _("Please name whom to play: “new ben@example.org” or “new bot:strong”.")
        )

    def do() -> None:
        players.welcome(player, conversation.own_name)
        _tell_set_up(conversation, *hosting.create(tx, player, hosting.Options(), guests))

    question = _("Do you want to start a game with %(names)s?", names=names(guests))
    return Change(f"{question} {gathering_words.latecomers(hosting.Options().latecomers)}", do)


def _invite(conversation: Conversation, command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    game = hosting.hosted(tx, conversation.game().id, player)
    seating.require_room(game)
    guests = _guests(command)
    if not guests:
        raise RefusedError(_("Please name somebody to invite."))

    def do() -> None:
        tell_host(conversation, _("Done"), game, invitations.invite(tx, game, player, guests))

    question = _(
        "Do you want to invite %(names)s to “%(title)s”?",
        names=names(guests),
        title=views.of(game).title,
    )
    return Change(question, do, game)


def _latecomers(conversation: Conversation, command: Command) -> Change:
    tx, allowed = conversation.tx, command.arguments == ("on",)
    game = hosting.hosted(tx, conversation.game().id, conversation.writer.player)
    hosting.require_free_to_choose(game, latecomers=allowed)
    terms = gathering_words.latecomers(allowed)

    def do() -> None:
        hosting.set_latecomers(tx, game, allowed=allowed)
        conversation.notify(_("Saved."), terms, game)

    question = _("Do you want this to hold in “%(title)s”?", title=views.of(game).title)
    return Change(f"{question} {terms}", do, game)


def _rematch(conversation: Conversation, _command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    admission.require(tx, player)
    finished = conversation.game()
    rematches.require(tx, finished, player)

    def do() -> None:
        game, said = rematches.ask(tx, finished, player)
        if game.host_id == player.id:
            _tell_set_up(conversation, game, said)
        else:
            _tell_seated(conversation, game)

    question = _("Do you want a rematch of “%(title)s”?", title=views.of(finished).title)
    return Change(question, do, finished)


def _accept(conversation: Conversation, _command: Command) -> Change:
    invitation = _invitation(conversation)
    title = views.of(invitation.game).title

    def do() -> None:
        joining.accept(conversation.tx, invitation, conversation.own_name)
        _tell_seated(conversation, invitation.game)

    question = _("Do you want to join “%(title)s”?", title=title)
    terms = gathering_words.latecomers(invitation.game.latecomers)
    return Change(f"{question} {terms}", do, invitation.game)


def _decline(conversation: Conversation, _command: Command) -> Change:
    invitation = _invitation(conversation)
    title = views.of(invitation.game).title

    def do() -> None:
        joining.decline(conversation.tx, invitation)
        if invitation.reaction is Reaction.WITHDRAWN:
            text = _("The host has withdrawn this invitation.")
        else:
            may_return = _("If you change your mind while a seat is free, reply “accept”.")
            text = views.of(invitation.game).why_closed or may_return
        conversation.notify(_("You have declined"), text, invitation.game)

    question = _("Do you want to decline the invitation to “%(title)s”?", title=title)
    return Change(question, do, invitation.game)


def _start(conversation: Conversation, _command: Command) -> Change:
    tx = conversation.tx
    game = hosting.hosted(tx, conversation.game().id, conversation.writer.player)
    if game.state:
        raise RefusedError(_("The game has started."))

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
    Verb.LATECOMERS: _latecomers,
    Verb.REMATCH: _rematch,
    Verb.ACCEPT: _accept,
    Verb.DECLINE: _decline,
    Verb.START: _start,
}
