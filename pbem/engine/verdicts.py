"""Who has the better of a game that is called, given the judge's chances in whole percent."""

from collections.abc import Sequence

from pbem.engine.position import Position, Seat

# In points. Records are checked against it, so another margin needs another format.
TOO_CLOSE = 10


def in_percent(chances: Sequence[float]) -> tuple[int, ...]:
    """They add up to 100: what rounding down leaves over goes to those who lost most by it."""
    whole = [int(100 * chance) for chance in chances]
    by_loss = sorted(range(len(whole)), key=lambda seat: whole[seat] - 100 * chances[seat])
    for seat in by_loss[: 100 - sum(whole)]:
        whole[seat] += 1
    return tuple(whole)


def are_possible(chances: Sequence[int], position: Position) -> bool:
    """There is one for each seat, and those who are still playing have all of the 100."""
    return (
        len(chances) == len(position.players)
        and min(chances) >= 0
        and sum(chances) == sum(chances[seat] for seat in position.seats) == 100
    )


def leaders(chances: Sequence[int]) -> tuple[Seat, ...]:
    """The likeliest winner, and all who are too close to them to be told apart."""
    return tuple(seat for seat, chance in enumerate(chances) if max(chances) - chance <= TOO_CLOSE)
