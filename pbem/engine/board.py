"""The 297 fields and how they are joined. A field is its printed number."""

from collections import deque
from functools import cache

Field = int
Place = int
Circle = tuple[Field, ...]
Path = tuple[Field, ...]

RULE_SET = "classic-1"
START: Field = 0
PLACES: tuple[Place, ...] = tuple(range(1, 10))


def gate(place: Place) -> Field:
    return place * 100


def pot(place: Place) -> Field:
    return place * 100 + 36


def place_of(field: Field) -> Place:
    """The place that a field is numbered after. A crossing also lies on the next one's circle."""
    return field // 100


def canonical(number: int) -> int:
    """A crossing has a number on each of its circles; this is the one that is written."""
    place, index = divmod(number, 100)
    if place in PLACES and index in (14, 22):
        return (place - 1 or 9) * 100 + 24 - index
    return number


LARGE_CIRCLES: dict[Place, Circle] = {
    place: tuple(canonical(gate(place) + index) for index in range(24)) for place in PLACES
}
SMALL_CIRCLES: dict[Place, Circle] = {
    place: (gate(place), *range(gate(place) + 31, gate(place) + 42)) for place in PLACES
}
WAYS: dict[Place, frozenset[Field]] = {
    place: frozenset(LARGE_CIRCLES[place] + SMALL_CIRCLES[place]) for place in PLACES
}
FIELDS: frozenset[Field] = frozenset().union(*WAYS.values())
ENTRIES: tuple[Field, ...] = tuple(gate(place) + 10 for place in PLACES)
POTS: dict[Field, Place] = {pot(place): place for place in PLACES}
ON_SMALL_CIRCLE: frozenset[Field] = frozenset().union(*SMALL_CIRCLES.values())


@cache
def circles_through(field: Field) -> tuple[Circle, ...]:
    circles = (*LARGE_CIRCLES.values(), *SMALL_CIRCLES.values())
    return tuple(circle for circle in circles if field in circle)


@cache
def paths(origin: Field, length: int) -> tuple[Path, ...]:
    """Every way to go `length` fields on an empty board: the fields passed, then the landing."""
    if origin == START:
        onward = ((entry, *path) for entry in ENTRIES for path in paths(entry, length - 1))
        return tuple(dict.fromkeys(onward))
    return tuple(
        tuple(
            circle[(circle.index(origin) + direction * count) % len(circle)]
            for count in range(1, length + 1)
        )
        for circle in circles_through(origin)
        for direction in (1, -1)
    )


@cache
def neighbours(field: Field) -> frozenset[Field]:
    return frozenset() if field == START else frozenset(path[0] for path in paths(field, 1))


@cache
def distances(origin: Field) -> dict[Field, int]:
    """How many fields away each field is, turning freely at crossings and gates."""
    found = {origin: 0}
    queue = deque([origin])
    while queue:
        field = queue.popleft()
        for (onward,) in paths(field, 1):
            if onward not in found:
                found[onward] = found[field] + 1
                queue.append(onward)
    return found
