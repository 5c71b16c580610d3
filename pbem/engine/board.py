"""The fields and how they are joined. A field is its printed number."""

from collections import deque
from functools import cache, lru_cache

Field = int
Place = int
Circle = tuple[Field, ...]
Path = tuple[Field, ...]

START: Field = 0
PLACES: tuple[Place, ...] = tuple(range(1, 10))


def gate(place: Place) -> Field:
    return place * 100


def place_of(field: Field) -> Place:
    """The place that a field is numbered after. A crossing also lies on the next one's circle."""
    return field // 100


class Board:
    """Circles of `large` and `small` fields. Each large one crosses the next at two of its own."""

    def __init__(self, *, large: int, small: int, entry: int, outer_crossing: int) -> None:
        self._large, self._small, self._crossings = large, small, (entry, outer_crossing)
        self.large_circles: dict[Place, Circle] = {
            place: tuple(self.canonical(gate(place) + index) for index in range(large))
            for place in PLACES
        }
        self.small_circles: dict[Place, Circle] = {
            place: (gate(place), *range(gate(place) + 31, gate(place) + 30 + small))
            for place in PLACES
        }
        self.ways: dict[Place, frozenset[Field]] = {
            place: frozenset(self.large_circles[place] + self.small_circles[place])
            for place in PLACES
        }
        self.fields: frozenset[Field] = frozenset().union(*self.ways.values())
        self.entries: tuple[Field, ...] = tuple(gate(place) + entry for place in PLACES)
        self.pots: dict[Field, Place] = {self.pot(place): place for place in PLACES}
        self.on_small_circle: frozenset[Field] = frozenset().union(*self.small_circles.values())
        self.circles_through = cache(self._circles_through)
        self.paths = cache(self._paths)
        self.routes = lru_cache(maxsize=4096)(self._routes)
        self.neighbours = cache(self._neighbours)
        self.distances = cache(self._distances)

    def pot(self, place: Place) -> Field:
        return gate(place) + 30 + self._small // 2

    def canonical(self, number: int) -> int:
        """A crossing has a number on each of its circles; this is the one that is written."""
        place, index = divmod(number, 100)
        if place in PLACES and self._large - index in self._crossings:
            return gate(place - 1 or 9) + self._large - index
        return number

    def _circles_through(self, field: Field) -> tuple[Circle, ...]:
        circles = (*self.large_circles.values(), *self.small_circles.values())
        return tuple(circle for circle in circles if field in circle)

    def _paths(self, origin: Field, length: int) -> tuple[Path, ...]:
        """Every way to go `length` fields on an empty board: those passed, then the landing."""
        if origin == START:
            onward = ((e, *path) for e in self.entries for path in self.paths(e, length - 1))
            return tuple(dict.fromkeys(onward))
        return tuple(
            tuple(
                circle[(circle.index(origin) + direction * count) % len(circle)]
                for count in range(1, length + 1)
            )
            for circle in self.circles_through(origin)
            for direction in (1, -1)
        )

    def _routes(self, origin: Field, landing: Field) -> tuple[Path, ...]:
        """The paths by which some die leads from one field to the other, shortest first."""
        every = (path for die in range(1, 10) for path in self.paths(origin, die))
        return tuple(path for path in every if path[-1] == landing)

    def _neighbours(self, field: Field) -> frozenset[Field]:
        return frozenset(() if field == START else (path[0] for path in self.paths(field, 1)))

    def _distances(self, origin: Field) -> dict[Field, int]:
        """How many fields away each field is, turning freely at crossings and gates."""
        found = {origin: 0}
        queue = deque([origin])
        while queue:
            field = queue.popleft()
            for (onward,) in self.paths(field, 1):
                if onward not in found:
                    found[onward] = found[field] + 1
                    queue.append(onward)
        return found


RULE_SET = "classic-1"
"""The rule set of new games."""
CLASSIC = Board(large=24, small=12, entry=10, outer_crossing=2)
BOARDS = {"classic-1": CLASSIC}
"""By rule set. One that a game has been played by never changes."""

# Short names of the classic board, for the search's tables and the pictures, which know no other.
LARGE_CIRCLES, SMALL_CIRCLES, WAYS = CLASSIC.large_circles, CLASSIC.small_circles, CLASSIC.ways
FIELDS, ENTRIES, POTS = CLASSIC.fields, CLASSIC.entries, CLASSIC.pots
ON_SMALL_CIRCLE, pot, canonical = CLASSIC.on_small_circle, CLASSIC.pot, CLASSIC.canonical
circles_through, paths = CLASSIC.circles_through, CLASSIC.paths
neighbours, distances = CLASSIC.neighbours, CLASSIC.distances
