"""How pieces went: a solid line along the fields for a walk, a dotted leap for a beam.

Points are complex numbers here, which makes turning them a multiplication.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from pbem.engine.board import PLACES, START, Field, Path
from pbem.render.pictures.geometry import (
    CENTRES,
    MIDDLE,
    SIZE,
    SPOT_RADIUS,
    START_RADIUS,
    STRETCHES,
    Point,
    below_gate,
    spot,
)
from pbem.render.pictures.palette import SKY, Colour, dimmed
from pbem.render.pictures.scene import Arrow
from pbem.render.pictures.shapes import Dots, Line, Polygon, Shape

FAINT = 0.6
"""How much of a player's colour there is in the trail of an earlier move."""

_MIDDLE = complex(*MIDDLE)
_PLANETS = tuple(complex(*spot(place)) for place in PLACES)
_IN_THE_WAY = (
    (_MIDDLE, START_RADIUS - 10),
    *((planet, SPOT_RADIUS) for planet in _PLANETS),
    *((complex(*below_gate(place)), 40) for place in PLACES),
)


class Trail:
    """The line that an arrow follows. `way` are the fields of a walk, after its origin."""

    def __init__(self, arrow: Arrow, way: Path = ()) -> None:
        self.arrow, self.way = arrow, way
        self._corners = _along(arrow.origin, way) if way else _leap(arrow.origin, arrow.target)
        self._runs = [0, *accumulate(abs(b - a) for a, b in pairwise(self._corners))]
        self.length = self._runs[-1]

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """A few along it, for what has to frame it or keep clear of it."""
        return _plain(self.spread(0, self.length, 30))

    def at(self, run: float) -> complex:
        after = min(max(bisect(self._runs, run), 1), len(self._runs) - 1)
        first, last = self._runs[after - 1], self._runs[after]
        a, b = self._corners[after - 1], self._corners[after]
        return a + (b - a) * (run - first) / (last - first)

    def spread(self, first: float, last: float, pitch: float) -> list[complex]:
        count = max(1, round((last - first) / pitch))
        return [self.at(first + (last - first) * n / count) for n in range(count + 1)]


def hint(trail: Trail, colour: Colour, longest: float) -> Iterator[Shape]:
    """A comet's tail, which shows from where a piece came."""
    colour, first, last = dimmed(colour, FAINT), max(0, trail.length - longest), trail.length
    if not trail.arrow.walked:
        yield Dots(_behind_planets(trail.spread(first, last, 19)), 4.5, colour)
        return
    spine = trail.spread(first, last, 12)
    headings = [b - a for a, b in pairwise(spine)]
    sides = [
        heading / abs(heading) * 1j * (1.5 + 10 * (n / len(headings)) ** 1.5)
        for n, heading in enumerate([headings[0], *headings])
    ]
    left = [point + side for point, side in zip(spine, sides, strict=True)]
    right = [point - side for point, side in zip(spine, sides, strict=True)]
    yield Polygon(_plain(left + right[::-1]), colour)


def bold(trail: Trail, colour: Colour, size: float, clearance: float) -> Iterator[Shape]:
    """With a head, which ends `clearance` before the target. `size` scales all widths."""
    arrow, head = trail.arrow, 27 * size
    tip = trail.length - clearance
    neck = max(tip - head, 1)
    if arrow.walked:
        line = _plain(trail.spread(0, neck, 17))
        yield Line(line, SKY, 15 * size)
        yield Line(line, colour, 8 * size)
        passed = [CENTRES[field] for field in trail.way[:-1]]
        yield Dots(tuple(passed), 9 * size, colour)
    else:
        dots = _behind_planets(trail.spread(0, max(neck - 9 * size, 1), 20 * size))
        yield Dots(dots, 5.5 * size, colour, rim=3 * size)
    point = trail.at(tip)
    back = trail.at(tip - head) - point
    for reach, rim, fill in (1.4, 0.27, SKY), (1, 0, colour):
        corners = 0, reach * (1 + 0.62j), reach * 0.85, reach * (1 - 0.62j)
        yield Polygon(_plain(point + back * (corner - rim) for corner in corners), fill)


def _along(origin: Field, way: Path) -> list[complex]:
    entering = origin == START
    fields = way if entering else (origin, *way)
    points = [CENTRES[fields[0]], *(p for pair in pairwise(fields) for p in STRETCHES[pair][1:])]
    return [_rim(fields[0])] * entering + [complex(*point) for point in points]


@lru_cache(maxsize=1024)
def _leap(origin: Field, target: Field) -> list[complex]:
    """Bent round planets and start. If all is free to the left, so there and back are two lines."""
    tail = _rim(target) if origin == START else complex(*CENTRES[origin])
    tip = _rim(origin) if target == START else complex(*CENTRES[target])
    chord = tip - tail
    least = min(0.1 + 16 / abs(chord), 0.5)
    near = [(at, r) for at, r in _IN_THE_WAY if abs(at - tail - chord / 2) < abs(chord) * 0.6 + r]

    def curve(bend: float) -> list[complex]:
        return [tail + chord * (n / 16 - 1j * bend * n * (16 - n) / 64) for n in range(17)]

    def harm(bend: float) -> float:
        points = curve(bend)[1:-1]
        hidden = sum(abs(point - at) < radius for at, radius in near for point in points)
        return hidden + 9 * sum(abs(z - _MIDDLE) > SIZE / 2 - 20 for z in points) + 10 * abs(bend)

    return curve(min((least, -least, least + 0.16, -least - 0.16), key=harm))


def _behind_planets(dots: list[complex]) -> tuple[Point, ...]:
    """A beam must not cross a planet's number."""
    return _plain(z for z in dots if all(abs(z - at) > SPOT_RADIUS - 8 for at in _PLANETS))


def _rim(towards: Field) -> complex:
    outwards = complex(*CENTRES[towards]) - _MIDDLE
    return _MIDDLE + outwards / abs(outwards) * (START_RADIUS - 8)


def _plain(points: Iterable[complex]) -> tuple[Point, ...]:
    return tuple((z.real, z.imag) for z in points)
