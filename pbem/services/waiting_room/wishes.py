"""What a player can ask the waiting room for."""

from dataclasses import dataclass

from pbem.engine.position import MAX_PLAYERS, MIN_PLAYERS
from pbem.i18n import _
from pbem.services.base.errors import RefusedError
from pbem.services.games import clocks
from pbem.store.waiting_room import RoomEntry

SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
# Hours for a move. There are only three, since each further one splits those who wait.
PACES = {"fast": 24, "normal": 72, "slow": 168}


@dataclass(frozen=True, slots=True)
class Wish:
    size: int = MIN_PLAYERS
    move_hours: int = PACES["normal"]
    computers: bool = False
    """Whether they may fill the table after a day."""

    @classmethod
    def of(cls, entry: RoomEntry) -> "Wish":
        return cls(entry.size, entry.move_hours, entry.computers)

    def check(self) -> None:
        if self.size not in SIZES:
            raise RefusedError(_("A table has two to six players."))
        if self.move_hours not in PACES.values():
            raise RefusedError(_("In the waiting room, the time for a move is 1, 3 or 7 days."))

    @property
    def in_words(self) -> str:
        return _("%(size)s players, %(pace)s", size=self.size, pace=clocks.pace(self.move_hours))

    @property
    def as_reply(self) -> str:
        """The mail that asks for it, in the reader's language."""
        paces = dict(zip(PACES.values(), (_("fast"), _("normal"), _("slow")), strict=True))
        size, pace = str(self.size), paces[self.move_hours]
        computers = _("with computers") if self.computers else None
        return " ".join(filter(None, (_("play"), size, pace, computers)))
