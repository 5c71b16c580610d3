"""The commands that change a player's name, time zone or address."""

from zoneinfo import ZoneInfo

from pbem.i18n import _, isolated, one_of
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.handlers.conversation import Change, Changes, Conversation
from pbem.services.accounts import players, zones
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.notify import hours
from pbem.services.succession import moving

_MOST_CITIES = 12


def _name(conversation: Conversation, command: Command) -> Change:
    if not command.arguments:
        raise RefusedError(_("Which name? Please write, for example, “My name is Erika”."))
    name = user_input.name(command.arguments[0])
    if "@" in name:
        raise RefusedError(_("Others see your name, so it should not be an address."))

    def do() -> None:
        players.rename(conversation.writer.player, name)
        text = _("The others now see you as “%(name)s”.", name=isolated(name))
        conversation.notify(_("Saved."), text)

    return Change(_("Do you want to be called “%(name)s”?", name=isolated(name)), do)


def _zone(conversation: Conversation, command: Command) -> Change:
    tx, player, typed = conversation.tx, conversation.writer.player, "".join(command.arguments)
    exact = zones.named(typed, tx.now.year)
    found = exact or zones.named(zones.nearest(typed) or "", tx.now.year)
    if not found:
        raise RefusedError(
            _("Which time zone? Please name your country or its capital: “time zone Vienna”.")
        )
    if found[1:]:
        cities = one_of([zones.city(zone) for zone in found[:_MOST_CITIES]])
        raise RefusedError(
            _(
                "That country has several time zones. Please write “time zone” and a large city"
                " with your time, such as %(cities)s.",
                cities=cities,
            )
        )
    city, time = zones.city(found[0]), f"{tx.now.astimezone(ZoneInfo(found[0])):%H:%M}"

    def do() -> None:
        with hours.changing(tx, player):
            player.time_zone = found[0]
        text = _(
            "Your mails now give the time of %(city)s, where it is %(time)s.", city=city, time=time
        )
        conversation.notify(_("Saved."), text)

    question = _("Do you want the time of %(city)s, where it is %(time)s?", city=city, time=time)
    return Change(question, do, weighty=not exact)


def _address(conversation: Conversation, command: Command) -> Change:
    if len(command.arguments) != 1:
        raise RefusedError(
            _("Which address? Please write just the new one: “new address name@example.org”.")
        )
    address = user_input.contact(command.arguments[0]).address

    def do() -> None:
        moving.begin(conversation.tx, conversation.writer.player, address)
        text = _(
            "We have written to %(address)s. Reply “yes” to that mail, and then once more to the"
            " one that follows here. Until then your address stays as it is.",
            address=address,
        )
        conversation.notify(_("Please look into your new mailbox"), text)

    return Change(_("Do you want to change your address to %(address)s?", address=address), do)


def _from_new_mailbox(conversation: Conversation, command: Command) -> Change:
    def do() -> None:
        moving.prove(conversation.tx, conversation.writer.player, int(command.arguments[0]))
        text = _("We have now written to your old address. Reply “yes” there, and it is done.")
        conversation.notify(_("One step is left"), text)

    return Change(_("Do you want to get your games at this address?"), do)


def _from_old_mailbox(conversation: Conversation, command: Command) -> Change:
    player, (address,) = conversation.writer.player, command.arguments
    if not conversation.from_owner:  # The question may have been forwarded to the new mailbox.
        raise RefusedError(
            _(
                "This yes must come from %(address)s. If you cannot write from there, ask whoever"
                " runs this site to change your address.",
                address=player.address,
            )
        )
    question = _("Do you want to change your address to %(address)s?", address=address)
    return Change(question, lambda: moving.complete(conversation.tx, player, address))


CHANGES: Changes = {
    Verb.NAME: _name,
    Verb.ZONE: _zone,
    Verb.ADDRESS: _address,
    Verb.NEW_MAILBOX: _from_new_mailbox,
    Verb.OLD_MAILBOX: _from_old_mailbox,
}
