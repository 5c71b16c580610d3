"""`vacation`: turns the days as they were typed into moments in the player's time zone."""

from datetime import UTC, datetime, time, timedelta

from pbem.i18n import _
from pbem.inbound.grammar import durations
from pbem.inbound.grammar.commands import Command
from pbem.inbound.handlers.conversation import Change, Conversation
from pbem.services.base import calendars
from pbem.services.base.errors import RefusedError
from pbem.services.play import breaks


def change(conversation: Conversation, command: Command) -> Change:
    tx, player = conversation.tx, conversation.writer.player
    zone = calendars.zone_of(player)
    today = tx.now.astimezone(zone).date()
    if command.arguments == ("0",):
        return Change(_("Do you want to end your vacation?"), lambda: _end(conversation))
    if not (named := durations.span(" ".join(command.arguments), today)):
        raise RefusedError(
            _(
                "Please write the days like this: “vacation 7”, “vacation 7 from 10 March”, "
                "“vacation from 10 to 20 March” or “vacation off”."
            )
        )
    first, days = named
    if days < 1 or first < today:
        raise RefusedError(_("That day has passed. A vacation begins today or later."))
    begins = max(tx.now, datetime.combine(first, time(), zone).astimezone(UTC))
    span = {
        "start": calendars.in_words(begins, zone),
        "end": calendars.in_words(begins + timedelta(days=days), zone),
    }

    def do() -> None:
        if begins > tx.now:
            replaces = player.next_vacation_at is not None
            breaks.plan_vacation(tx, player, begins, days)
            text = _("Your clocks will stand still from %(start)s until %(end)s.", **span)
            if replaces:
                text += " " + _("This replaces the vacation that you had planned.")
        else:
            breaks.vacation(tx, player, days)
            text = _("Your clocks stand still from now until %(time)s.", time=span["end"])
            text += " " + _("A day counts in full once its first hour is over.")
            text += " " + _days_left(conversation)
        conversation.notify(_("Saved."), text)

    return Change(
        _("Do you want your clocks to stand still from %(start)s until %(end)s?", **span), do
    )


def _end(conversation: Conversation) -> None:
    player = conversation.writer.player
    was_planned = player.next_vacation_at
    breaks.vacation(conversation.tx, player, 0)
    text = _("Your clocks are running.")
    if was_planned and not player.next_vacation_at:
        text = _("Your planned vacation is dropped.")
    elif player.next_vacation_at:
        start = calendars.in_words(player.next_vacation_at, calendars.zone_of(player))
        text += " " + _(
            "Your vacation from %(start)s is still planned. “vacation off” drops that too.",
            start=start,
        )
    conversation.notify(_("Saved."), text + " " + _days_left(conversation))


def _days_left(conversation: Conversation) -> str:
    left = breaks.vacation_left(conversation.tx, conversation.writer.player)
    return _("Your days of vacation left this year: %(days)s.", days=left)
