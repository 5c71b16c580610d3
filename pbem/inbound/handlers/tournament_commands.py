"""The commands that set a tournament up, and those in reply to a tournament's mails."""

from pbem.i18n import _, all_of, ngettext
from pbem.inbound.grammar import new_tournament
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.handlers.conversation import Change, Changes, Conversation
from pbem.inbound.handlers.table_commands import names
from pbem.services.accounts import admission, players
from pbem.services.base import address_lists, calendars
from pbem.services.base.errors import RefusedError
from pbem.services.tournaments import (
    days,
    entering,
    finding,
    inviting,
    organising,
    planning,
    wording,
)
from pbem.services.tournaments.plans import Plan
from pbem.store.mails import MailKind
from pbem.store.tournaments import Format, Participant, Stage, Status, Tournament

_DAYS_MORE = 7


def standings(conversation: Conversation) -> None:
    """Of the tournament or game that is answered, or else of each that the writer is in."""
    tx, writer = conversation.tx, conversation.writer
    if writer.participant:
        meant = [writer.participant.tournament]
    elif writer.game and writer.game.tournament_id:
        meant = [finding.get(tx, writer.game.tournament_id)]
    else:
        meant = [each.tournament for each in finding.current(tx, writer.player.id)]
    if not meant:
        raise RefusedError(_("You are in no tournament. To set one up, write “new tournament”."))
    for tournament in dict.fromkeys(meant):
        latest = finding.latest_played(tx, tournament)
        is_in = finding.part_of(tx, latest, writer.player.id)
        if latest is tournament or latest not in meant:
            _show(conversation, latest if is_in else tournament)


def _show(conversation: Conversation, tournament: Tournament, **said: str) -> None:
    details: dict[str, str | int] = {"tournament": tournament.id, **said}
    conversation.answer(MailKind.RANKING, game=None, ask=None, **details)


def _own(conversation: Conversation) -> Participant:
    if conversation.writer.participant is None:
        raise RefusedError(_("Which tournament? Please send this as a reply to one of its mails."))
    return conversation.writer.participant


def _organised(conversation: Conversation, *, entries: bool) -> Tournament:
    """Of a league, the season that takes `entries`, or else the one that is being played."""
    tx, named = conversation.tx, _own(conversation).tournament
    season = finding.newest_season(tx, named) if entries else finding.latest_played(tx, named)
    return organising.organised(tx, season.id, conversation.writer.player)


def _new(conversation: Conversation, command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    admission.require(tx, player)
    terms, guests = (
        new_tournament.terms(command.arguments[0]),
        address_lists.read(command.arguments[1]),
    )
    if len(guests) < 2:
        raise RefusedError(
            _("Please write the players' addresses below “new tournament”, at least two of them.")
        )
    usual = Plan()
    plan = Plan(
        title=terms.title,
        format=Format[terms.format.upper()] if terms.format else usual.format,
        table_size=terms.table_size or usual.table_size,
    )
    planning.check(plan, guests)

    def do() -> None:
        players.welcome(player, conversation.own_name)
        tournament, said = planning.create(tx, player, plan, guests, plays=terms.plays)
        _show(
            conversation, tournament, headline=_("Your tournament is set up"), text=" ".join(said)
        )

    question = [
        _("Do you want to organise “%(title)s”?", title=planning.title(tx, plan)),
        " ".join(wording.terms(plan)),
        _("You play too.") if terms.plays else _("You do not play yourself."),
        _("These %(count)s are invited: %(names)s.", count=len(guests), names=names(guests)),
    ]
    return Change("\n".join(question), do)


def _accept(conversation: Conversation, _command: Command) -> Change:
    own = _own(conversation)

    def do() -> None:
        entered = entering.accept(conversation.tx, own, conversation.own_name)
        _show(conversation, entered.tournament, headline=_("You are in"))

    return Change(_("Do you want to play in “%(title)s”?", title=wording.title(own.tournament)), do)


def _leave(conversation: Conversation, command: Command) -> Change:
    """In a league, only "resign" gives up a running season while one is entered for the next."""
    tx, named = conversation.tx, _own(conversation)
    seasons = [
        finding.newest_season(tx, named.tournament),
        finding.latest_played(tx, named.tournament),
    ]
    if command.verb is Verb.RESIGN:
        seasons.reverse()
    parts = [finding.part_of(tx, each, named.player_id) for each in seasons if not each.ended_at]
    own = next((p for p in parts if p and p.status in (Status.INVITED, Status.PLAYING)), None)
    if own is None:
        raise RefusedError(_("You take no part in this tournament any more."))
    gives_up = own.status is Status.PLAYING and own.tournament.stage is Stage.RUNNING
    title = wording.title(own.tournament)

    def do() -> None:
        (entering.leave if gives_up else entering.decline)(tx, own)
        text = _("If you change your mind before it starts, reply “accept”.")
        if gives_up:
            text = _("Your finished games stand, and the others count as lost.")
        conversation.notify(_("You are out of “%(title)s”", title=title), text)

    if not gives_up:
        return Change(_("Do you want to stay out of “%(title)s”?", title=title), do)
    question = _("Do you want to leave “%(title)s”?", title=title)
    cost = _("Your finished games stand, and the others count as lost.")
    return Change(f"{question} {cost}", do, weighty=True)


def _start(conversation: Conversation, _command: Command) -> Change:
    tx, tournament = conversation.tx, _organised(conversation, entries=True)
    organising.require_may_start(tx, tournament)
    question = _(
        "Do you want to start “%(title)s” now? Whoever has not accepted is left out.",
        title=wording.title(tournament),
    )
    # The first round's mail is the answer.
    return Change(question, lambda: organising.start_now(tx, tournament), weighty=True)


def _invite(conversation: Conversation, command: Command) -> Change:
    tx, tournament = conversation.tx, _organised(conversation, entries=True)
    inviting.require_entering(tournament)
    guests = address_lists.read(" ".join(command.arguments))
    if not guests:
        raise RefusedError(_("Please name somebody to invite."))

    def do() -> None:
        said = " ".join(inviting.invite(tx, tournament, guests))
        _show(conversation, tournament, headline=_("Done"), text=said)

    title = wording.title(tournament)
    question = _(
        "Do you want to invite %(names)s to “%(title)s”?", names=names(guests), title=title
    )
    return Change(question, do)


def _uninvite(conversation: Conversation, command: Command) -> Change:
    tx, tournament = conversation.tx, _organised(conversation, entries=False)
    named = [organising.by_address(tx, tournament, address) for address in command.arguments]
    if not named:
        raise RefusedError(_("Please write “uninvite” and the address that you invited."))

    def do() -> None:
        for each in named:
            organising.remove(tx, tournament, each.id)
        _show(conversation, tournament, headline=_("Done"))

    labels, title = all_of(each.label for each in named), wording.title(tournament)
    return Change(
        _("Do you want to take %(names)s out of “%(title)s”?", names=labels, title=title), do
    )


def _extend(conversation: Conversation, command: Command) -> Change:
    tx, tournament = conversation.tx, _organised(conversation, entries=False)
    more = min(
        int(command.arguments[0]) if command.arguments else _DAYS_MORE, 2 * planning.MAX_DAYS
    )
    until = days.after(tournament, tournament.round_ends_at or tx.now, more)
    day = days.day_of(tournament, until)
    organising.require_may_extend(tx, tournament, day)

    def do() -> None:
        organising.extend(tx, tournament, day)
        _show(conversation, tournament, headline=_("The round lasts longer"))

    question = ngettext(
        "Do you want the round to last %(num)s day longer, until %(time)s?",
        "Do you want the round to last %(num)s days longer, until %(time)s?",
        more,
        time=calendars.in_words(until, calendars.zone_of(conversation.writer.player)),
    )
    return Change(question, do, weighty=True)


def _say(conversation: Conversation, command: Command) -> Change:
    tournament, text = (
        _organised(conversation, entries=False),
        organising.message(command.arguments[0]),
    )

    def do() -> None:
        organising.write_to_all(conversation.tx, tournament, text)
        conversation.notify(_("Done"), _("The others will read: “%(text)s”", text=text))

    return Change(
        _("Do you want to send this to all players? “%(text)s”", text=text), do, weighty=True
    )


CHANGES: Changes = {Verb.TOURNAMENT: _new, Verb.EXTEND: _extend, Verb.LEAVE: _leave}
IN_REPLY: Changes = {
    Verb.ACCEPT: _accept,
    Verb.DECLINE: _leave,
    Verb.LEAVE: _leave,
    Verb.RESIGN: _leave,
    Verb.START: _start,
    Verb.INVITE: _invite,
    Verb.UNINVITE: _uninvite,
    Verb.SAY: _say,
}
"""To a tournament's mail these words mean the tournament, and not a game."""
