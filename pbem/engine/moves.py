"""What a player can say: a move made of steps, or an answer to a clearing.

`str()` of each is its notation; `notation.read` is the way back.
"""

from dataclasses import dataclass

from pbem.engine.board import START, Field, Place


def field_name(field: Field) -> str:
    return "S" if field == START else str(field)


@dataclass(frozen=True, slots=True)
class Walk:
    """A piece enters or walks. `beam` is where the piece that it lands on is put."""

    origin: Field
    landing: Field
    beam: Field | None = None

    def __str__(self) -> str:
        beam = "" if self.beam is None else f"x{field_name(self.beam)}"
        return f"{field_name(self.origin)}-{field_name(self.landing)}{beam}"


@dataclass(frozen=True, slots=True)
class Touch:
    place: Place

    def __str__(self) -> str:
        return f"T{self.place}"


Step = Walk | Touch


@dataclass(frozen=True, slots=True)
class Move:
    steps: tuple[Step, ...] = ()

    def __str__(self) -> str:
        return " ".join(map(str, self.steps)) or "pass"


@dataclass(frozen=True, slots=True)
class Answer:
    """To a clearing: the pieces that go home, sorted, or all that stand on the ways."""

    fields: tuple[Field, ...] = ()
    everything: bool = False

    def __str__(self) -> str:
        if self.everything:
            return "home all"
        return " ".join(["home", *map(str, self.fields)]) if self.fields else "keep"


PASS = Move()
KEEP = Answer()
HOME_ALL = Answer(everything=True)
