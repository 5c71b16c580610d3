"""The contents of mails about the waiting room."""

from dataclasses import replace

from pbem.services.base.site import Transaction
from pbem.services.mailroom.contents.draft import Draft, NeedlessError
from pbem.services.waiting_room import entries
from pbem.services.waiting_room.wishes import Wish
from pbem.store.mails import Outgoing


def news(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    details, waiting = mail.details, entries.of(tx, mail.player)
    if details["what"] == "expired" and waiting:
        raise NeedlessError("waiting again")
    wish = Wish(details["size"], details["move_hours"], details["computers"])
    draft.context.update(in_room=waiting, wish=wish, with_computers=replace(wish, computers=True))
