"""The contents of mails about the waiting room."""

from dataclasses import replace

from sqlalchemy import select

from pbem.i18n import isolated
from pbem.services.base.site import Transaction
from pbem.services.games import views
from pbem.services.mailroom.contents.draft import Draft, NeedlessError
from pbem.services.waiting_room import demand, entries
from pbem.services.waiting_room.wishes import Wish
from pbem.store.mails import Outgoing
from pbem.store.waiting_room import RoomEntry


def news(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    details, waiting = mail.details, entries.of(tx, mail.player)
    if details["what"] == ("expired" if waiting else "waiting"):
        raise NeedlessError("changed meanwhile")
    if details["what"] == "expired":
        wish = Wish(details["size"], details["move_hours"], details["computers"])
        draft.context.update(wish=wish, with_computers=replace(wish, computers=True))
    if mail.game:
        absent = tx.db.scalar(select(RoomEntry).filter_by(game_id=mail.game_id, absent=True))
        draft.context["absent"] = isolated(absent.player.name if absent else views.nameless(None))
        draft.context["own_fault"] = absent and absent.player is mail.player
        origin(tx, mail, draft)
    draft.context.update(in_room=waiting, elsewhere=demand.elsewhere(tx, mail.player))


def origin(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """What the reader had asked for, if the game is the room's."""
    assert mail.game
    draft.context["wish"] = entries.seated_by(tx, mail.game.id, mail.player_id)


def waiting(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    draft.context["in_room"] = entries.of(tx, mail.player)
