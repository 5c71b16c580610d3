"""What a player writes down about a game for themselves: notes, and a name for it."""

from pbem.i18n import _
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.store.games import Seat

MAX_NOTES = 2000


def keep(seat: Seat, text: str) -> None:
    notes = tidy(text)
    if len(notes) > MAX_NOTES:
        raise RefusedError(_("Notes have at most %(limit)s characters.", limit=MAX_NOTES))
    seat.notes = notes


def tidy(text: str) -> str:
    return "\n".join(map(user_input.one_line, text.splitlines())).strip()


def rename(seat: Seat, title: str) -> None:
    """For this seat alone, since records, their fingerprints and the archive hold the title.

    An empty name brings the title back.
    """
    seat.title = user_input.title(title)
