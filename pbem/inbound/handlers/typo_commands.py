"""A host's answer to an address that was mistyped: the right one, or none at all."""

from pbem.i18n import _, all_of
from pbem.inbound.grammar.arguments import ADDRESS
from pbem.inbound.grammar.commands import Command, Unreadable, Verb
from pbem.inbound.handlers.conversation import Change, Changes, Conversation
from pbem.inbound.handlers.table_commands import tell_host
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.games import gathering, gathering_words
from pbem.services.lobby import hosting, invitations
from pbem.services.succession import typos
from pbem.services.succession.typos import Typo
from pbem.store.games import Game, Invitation, Seat


def meant(conversation: Conversation) -> Command | None:
    """In reply to the news of a bounce, any address is the guest's, however it is worded."""
    request, told_of = conversation.reading.request, _told_of(conversation)
    is_own = isinstance(request, Command) and request.verb is Verb.ADDRESS
    if not (told_of and (is_own or isinstance(request, Unreadable))):
        return None
    known = {conversation.writer.player.address, typos.address_of(told_of)}
    named = {*ADDRESS.findall(conversation.reading.typed.lower())} - known
    return Command(Verb.CORRECT, (*named,)) if len(named) == 1 else None


def _told_of(conversation: Conversation) -> Typo | None:
    """The guest that the answered mail is about."""
    game, about = conversation.writer.game, conversation.writer.about
    if not (game and about and game.is_hosted_by(conversation.writer.player.id)):
        return None
    for typo in typos.candidates(conversation.tx, game):
        key, value = ("seat", typo.number) if isinstance(typo, Seat) else ("invitation", typo.id)
        if about.get(key) == value and typos.has_come_back(typo):
            return typo
    return None


def _hosted(conversation: Conversation) -> Game:
    return hosting.hosted(conversation.tx, conversation.game().id, conversation.writer.player)


def _only(conversation: Conversation, found: list[Typo]) -> Typo | None:
    """Whom a command means that names no address."""
    likely = [each for each in found if typos.has_come_back(each)] or found
    return _told_of(conversation) or (likely[0] if len(likely) == 1 else None)


def _correct(conversation: Conversation, command: Command) -> Change:
    tx, game = conversation.tx, _hosted(conversation)
    found = typos.candidates(tx, game)
    named = [each for each in found if typos.address_of(each) in command.arguments]
    right = [each for each in command.arguments if each not in map(typos.address_of, named)]
    if not found or (right[1:] and not named):
        raise RefusedError(_not_the_hosts())
    typo = named[0] if named else _only(conversation, found)
    if typo is None or len(right) != 1:
        raise RefusedError(_("Please write “correct”, the wrong address, and the right one."))
    contact = user_input.contact(right[0])

    def do() -> None:
        tell_host(conversation, _("Done"), game, [typos.correct(tx, typo, contact)])

    question = _(
        "Is %(address)s the right address of %(guest)s?",
        address=contact.address,
        guest=typos.label(typo),
    )
    exactly = Command(Verb.CORRECT, (typos.address_of(typo), contact.address))
    return Change(question, do, game, exactly=exactly)


def _uninvite(conversation: Conversation, command: Command) -> Change:
    tx, game = conversation.tx, _hosted(conversation)
    found = {typos.address_of(each): each for each in typos.candidates(tx, game)}
    only = None if command.arguments else _only(conversation, [*found.values()])
    if not (found or gathering.awaited(game)) and game.state and not command.arguments:
        raise RefusedError(_not_the_hosts())
    asked: tuple[str | None, ...] = command.arguments or (None,)
    named = [only or found.get(each or "") or invitations.named(game, each) for each in asked]

    def do() -> None:
        tell_host(conversation, _("Done"), game, [typos.withdraw(tx, each) for each in named])

    invited = [each for each in named if isinstance(each, Invitation)]
    labels = all_of(map(gathering_words.label, invited)) if invited else ""
    said = [_("Do you want to withdraw the invitation to %(names)s?", names=labels)] * bool(invited)
    said += [
        _("Do you want the computer to play instead of %(guest)s?", guest=typos.label(each))
        for each in named
        if each not in invited
    ]
    if any(map(gathering.starts_without, invited)):
        said.append(_("The game then starts."))
    exactly = Command(Verb.UNINVITE, (typos.address_of(only),)) if only else None
    return Change(" ".join(said), do, game, exactly=exactly)


def _not_the_hosts() -> str:
    return _(
        "A host can change only an address that was invited and has not answered, or one that mail"
        " does not reach and that has never played. For any other, ask whoever runs this site."
    )


CHANGES: Changes = {Verb.CORRECT: _correct, Verb.UNINVITE: _uninvite}
