"""Who sits where, for pictures and sentences alike."""

from dataclasses import dataclass

from pbem.i18n import isolated


@dataclass(frozen=True, slots=True)
class Sitter:
    """Who has a seat. `colour` indexes `palette.PLAYERS`; one who left may share it."""

    name: str
    colour: int

    @property
    def written(self) -> str:
        """The name as it goes into a sentence."""
        return isolated(self.name)


Table = tuple[Sitter, ...]
