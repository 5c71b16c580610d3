"""What a player may be promised, which depends on how they have chosen to be told."""

from pbem.i18n import _, ngettext
from pbem.store.players import Notify, Player


def of_turns(player: Player) -> str:
    if player.program:
        return _("A program gets no turn mail: it asks the API, and its clock starts at once.")
    if player.wants_push:
        return _of_pushes(player)
    if player.mail_stop or player.notify is Notify.NEVER:
        if player.webhook_url:
            return _("You get no turn mail, but your webhook is called when it is your move.")
        return _("You get no turn mail, so look in yourself: your clock runs all the same.")
    if player.notify is Notify.DIGEST:
        hour = f"{player.digest_hour:02}:00"
        return _("Your daily digest at %(hour)s will say when it is your move.", hour=hour)
    return _("You will get a mail whenever it is your move.")


def _of_pushes(player: Player) -> str:
    if player.mail_stop or player.notify is Notify.PUSH:
        return _("You will get a notification whenever it is your move.")
    if player.notify is Notify.PUSH_AND_MAIL:
        return _("You will get a notification and a mail whenever it is your move.")
    return ngettext(
        "You will get a notification whenever it is your move, and a mail if you have not moved"
        " after %(num)s hour.",
        "You will get a notification whenever it is your move, and a mail if you have not moved"
        " after %(num)s hours.",
        player.mail_after_hours,
    )
