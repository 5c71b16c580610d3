"""Reporting a message by reply. It is shown back first, so that the right one is reported."""

from textwrap import shorten

from pbem.i18n import _, isolated
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.handlers.conversation import Change, Changes, Conversation
from pbem.services.base.errors import RefusedError
from pbem.services.games import reporting, seats
from pbem.store.games import Remark, Seat

_MOST_OFFERED = 9
_EXCERPT = 60


def pinned(conversation: Conversation, command: Command) -> Command:
    """With the message's id in place of its rank, since more may be said before the yes."""
    latest = reporting.reportable(conversation.tx, _seat(conversation), most=_MOST_OFFERED)
    rank = int(command.arguments[0]) if command.arguments else 1
    if not latest:
        raise RefusedError(_("Nobody else has said anything at this table."))
    if rank > len(latest):
        raise RefusedError(_("There are not that many messages. Reply “report” to see them."))
    return Command(Verb.REPORT, (str(latest[rank - 1].id),))


def _report(conversation: Conversation, command: Command) -> Change:
    tx, seat = conversation.tx, _seat(conversation)
    game, remark = seat.game, reporting.find(tx, seat, int(command.arguments[0]))

    def do() -> None:
        own = seats.locked(tx, game.id, conversation.writer.player)
        conversation.notify(_("Done"), reporting.report(tx, own, remark.id), game)

    lines = [_("Do you want to report this message to the operator?"), _quoted(remark, remark.text)]
    others = [
        _("“report %(number)s”", number=rank) + " – " + _quoted(each, _excerpt(each.text))
        for rank, each in enumerate(reporting.reportable(tx, seat, most=_MOST_OFFERED), 1)
        if each is not remark
    ]
    lines += [_("If you mean another one, reply:"), *others] if others else []
    return Change("\n".join(lines), do, game, weighty=True)


def _seat(conversation: Conversation) -> Seat:
    return seats.own(conversation.game(), conversation.writer.player)


def _excerpt(text: str) -> str:
    return shorten(text, _EXCERPT, placeholder=" …")


def _quoted(remark: Remark, text: str) -> str:
    name = remark.author.name if remark.author else ""
    return _("%(name)s: “%(text)s”", name=isolated(name), text=isolated(text))


CHANGES: Changes = {Verb.REPORT: _report}
