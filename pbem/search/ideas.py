"""What a suggested move can be for, and the facts that a sentence about it may rely on."""

from dataclasses import dataclass
from enum import StrEnum

from pbem.engine.board import Place
from pbem.engine.moves import Move
from pbem.engine.position import Seat
from pbem.engine.stones import Stone


class Idea(StrEnum):
    """Each holds when the whole move is played. A field that is not named is None.

    A player "needs" a stone whose card they lack before the move.
    """

    WIN = "win"
    """The move wins, by one touch or several. The last is of `stone` on `place`."""

    TOUCH = "touch"
    """It touches `stone` on `place`, which the mover needs, and does not win."""

    DENY = "deny"
    """It touches `stone` on `place`, whose card the mover holds and which `rival` needs."""

    TAKE_POT = "take_pot"
    """The mover newly holds the pot of `place`, where `stone` lies, needed by them or a rival."""

    KNOCK_OFF = "knock_off"
    """`rival` loses the pot of `place` to the mover, and the piece goes to the start.

    `stone` is the one that lies there, or None if none does.
    """

    PUSH_AWAY = "push_away"
    """It beams a piece of `rival` off the ways of `place`. They may have other pieces there.

    They need `stone`, which lies there or which a double can bring.
    """

    APPROACH = "approach"
    """The mover's nearest piece is nearer than before to the pot of `place`, but not on it.

    `stone` lies there and the mover needs it.
    """

    PREPARE = "prepare"
    """The mover's nearest piece is nearer than before to the pot of `place`, or on it.

    No stone lies there, but a double can bring `stone`, which the mover needs.
    """

    GUARD = "guard"
    """The mover's nearest piece is nearer than before to the pot of `place`, or on it.

    `stone` lies there or a double can bring it. The mover holds its card, and `rival` needs it.
    """

    SECURE = "secure"
    """The mover keeps the pot of `place`, with another piece beside it or the rivals further off.

    `stone` lies there or a double can bring it, and somebody needs it.
    """

    GET_READY = "get_ready"
    """The mover is no nearer to the pot of `place`, but more rolls take them there.

    `stone` lies there and the mover needs it.
    """

    BLOCK = "block"
    """Fewer rolls take `rival` to the pot of `place`, where `stone` lies, which they need."""

    REGROUP = "regroup"
    """It moves pieces, and none of the above says why."""

    WAIT = "wait"
    """It is a pass."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    move: Move
    idea: Idea
    place: Place | None = None
    stone: Stone | None = None
    rival: Seat | None = None
    chance: float | None = None
    """Of winning, after the move. One that was stored before there was a judge has none."""
    costly: bool = False
    """Whether it gives away much of the chance that the best move keeps."""
