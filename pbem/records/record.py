"""A game as it may leave the site: no address, no token, and no seed while it runs."""

from dataclasses import dataclass
from datetime import date

from pbem.engine.events import Ended, Event, Rolled

# Part of the formats, so they stay even if the board is painted anew.
COLOURS = ("yellow", "green", "purple", "orange", "turquoise", "pink")


@dataclass(frozen=True, slots=True)
class Record:
    """`names` and `colours` go by seat. `log` is public: answers appear only in `Cleared`."""

    title: str
    names: tuple[str, ...]
    colours: tuple[int, ...]
    rule_set: str
    commitment: str
    seed: str | None
    log: tuple[Event, ...]
    started: date | None = None
    ended: date | None = None

    @property
    def end(self) -> Ended | None:
        last = self.log[-1]
        return last if isinstance(last, Ended) else None

    @property
    def rolls(self) -> int:
        return sum(isinstance(event, Rolled) for event in self.log)
