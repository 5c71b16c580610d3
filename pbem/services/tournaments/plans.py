"""The terms that an organiser chooses. A tournament has columns of the same names."""

from dataclasses import dataclass

from pbem.store.tournaments import Format


@dataclass(frozen=True, slots=True)
class Plan:
    title: str = ""
    format: Format = Format.SWISS
    table_size: int = 2
    at_once: int | None = None
    open: bool = False
    programs: bool = False
    hints: bool = True
    move_hours: int = 24
    round_days: int = 21
