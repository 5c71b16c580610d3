"""The commands that change a player's settings."""

from pbem import i18n
from pbem.i18n import _
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.handlers import vacations
from pbem.inbound.handlers.conversation import Change, Changes, Conversation
from pbem.services.notify import by_mail, promises, subscriptions
from pbem.store.players import Notify


def _language(conversation: Conversation, command: Command) -> Change:
    (language,) = command.arguments
    name = i18n.LANGUAGES[language]

    def do() -> None:
        conversation.writer.player.language = language
        with i18n.speaking(language):
            conversation.notify(_("Saved."), _("Your language is now %(name)s.", name=name))

    return Change(_("Do you want %(name)s to be your language?", name=name), do)


def _receipts(conversation: Conversation, command: Command) -> Change:
    wanted = command.arguments == ("on",)

    def do() -> None:
        conversation.writer.player.receipts = wanted
        text = (
            _("Each move gets a receipt.") if wanted else _("Only a refused move gets an answer.")
        )
        conversation.notify(_("Saved."), text)

    return Change(_("Do you want receipts?") if wanted else _("Do you want no more receipts?"), do)


def _amount(conversation: Conversation, command: Command) -> Change:
    fewer = command.verb is Verb.FEWER_MAILS

    def do() -> None:
        player = conversation.writer.player
        player.combined_mail = player.mail_waits = fewer
        text = (
            _(
                "If your next turn follows at once, its mail holds the receipt. While you play on "
                "the site, you are mailed only what you leave waiting. To undo this, reply “all "
                "mails”."
            )
            if fewer
            else _(
                "A receipt is a mail of its own, and turns are mailed even while you play on the "
                "site. To undo this, reply “fewer mails”."
            )
        )
        conversation.notify(_("Saved."), text)

    return Change(_("Do you want fewer mails?") if fewer else _("Do you want all mails?"), do)


def _chances(conversation: Conversation, command: Command) -> Change:
    wanted = command.arguments == ("on",)

    def do() -> None:
        conversation.writer.player.winning_chances = wanted
        text = (
            _("Each suggested move shows your chance to win.")
            if wanted
            else _("Your chance to win is no longer shown. To see it again, reply “chances on”.")
        )
        conversation.notify(_("Saved."), text)

    if wanted:
        return Change(_("Do you want to see your chance to win?"), do)
    return Change(_("Do you want your chance to win to be hidden?"), do)


def _stop(conversation: Conversation, _command: Command) -> Change:
    def do() -> None:
        subscriptions.stop(conversation.writer.player)
        text = _("Your games and their clocks go on. To get mail again, reply “mail on”.")
        conversation.notify(_("No more mail"), text)

    return Change(_("Do you want no more mail from us?"), do)


def _mail_on(conversation: Conversation, _command: Command) -> Change:
    def do() -> None:
        tx, player = conversation.tx, conversation.writer.player
        if player.notify is Notify.NEVER:
            quiet = player.quiet_from, player.quiet_until
            if player.mail_stop:  # Lifting that sends what waits.
                player.notify = Notify.AT_ONCE
            else:
                by_mail.choose(tx, player, Notify.AT_ONCE, player.digest_hour, quiet)
        subscriptions.resume(tx, player)
        conversation.notify(_("Saved."), promises.of_turns(player))

    return Change(_("Do you want mail from us again?"), do)


CHANGES: Changes = {
    Verb.LANGUAGE: _language,
    Verb.RECEIPTS: _receipts,
    Verb.FEWER_MAILS: _amount,
    Verb.ALL_MAILS: _amount,
    Verb.CHANCES: _chances,
    Verb.STOP: _stop,
    Verb.MAIL_ON: _mail_on,
    Verb.VACATION: vacations.change,
}
