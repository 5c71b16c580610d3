"""A scene as shapes, from the bottom layer to the top.

The board has two looks. From afar, pieces are large and fields have no numbers. From near, all
has its true size and its number.
"""

from collections.abc import Iterator, Set
from itertools import pairwise
from math import inf

from pbem.engine import board, steps
from pbem.engine.board import START, Field, Path
from pbem.engine.position import Seat
from pbem.engine.stones import STONES
from pbem.render.pictures import artwork, crowding, playing_pieces, trails
from pbem.render.pictures.geometry import (
    CENTRES,
    MIDDLE,
    PIECE_RADIUS,
    Point,
    below_gate,
    polar,
    spot,
)
from pbem.render.pictures.palette import PLAYERS, WHITE
from pbem.render.pictures.playing_pieces import TEXT_SIZE
from pbem.render.pictures.scene import Arrow, Scene
from pbem.render.pictures.shapes import WHOLE_BOARD, Group, Picture, Shape, Text, Use, group

_SHORT_TAIL = 110


def from_afar(scene: Scene) -> Picture:
    shapes = (*underlay(scene), hints(scene), start(scene), stones(scene), pieces(scene))
    return Picture(WHOLE_BOARD, artwork.ground(ornate=True), shapes)


def from_near(scene: Scene) -> Picture:
    near = (shape for field, seat in _standing(scene) for shape in _near(scene, field, seat))
    return Picture(WHOLE_BOARD, artwork.numbered_ground(), (start(scene), stones(scene), *near))


def zoomable(scene: Scene) -> Picture:
    """From afar, with the look from near hidden in it."""
    stands = crowding.stands(scene.position, PIECE_RADIUS)
    both = (
        group(
            "piece",
            group("far", *_far(scene, field, seat, stands[field])),
            Group("near", tuple(_near(scene, field, seat)), hidden=True),
            field=field,
            seat=seat,
        )
        for field, seat in _standing(scene)
    )
    numbers = Group("near", (Use(artwork.numbers()),), hidden=True)
    below = *underlay(scene), hints(scene), numbers, start(scene), stones(scene)
    return Picture(WHOLE_BOARD, artwork.ground(ornate=True), (*below, group("all-pieces", *both)))


def underlay(scene: Scene) -> Iterator[Shape]:
    lying = zip(STONES, scene.position.stones, strict=True)
    glows = (Use(playing_pieces.glow(stone), spot(place)) for stone, place in lying if place)
    yield group("glows", *glows)
    if scene.clearing:
        yield group("clearing", *artwork.lit_ways(scene.clearing), place=scene.clearing)


def start(scene: Scene) -> Group:
    """Each player's mark, and how many of their pieces wait there."""
    position, camps = scene.position, []
    for seat, (x, y) in zip(position.seats, _camps(len(position.seats)), strict=True):
        colour, count = scene.table[seat].colour, position.players[seat].in_start
        camps.append(
            group(
                "camp active" if scene.to_move and seat == position.active else "camp",
                Use(playing_pieces.piece(colour, seat == scene.viewer), (x - 14, y), 0.66),
                Text((x + 24, y), str(count), TEXT_SIZE, WHITE),
                field=START,
                seat=seat,
                count=count,
            )
        )
    return group("start", *camps, field=START)


def stones(scene: Scene) -> Group:
    loose = [stone for stone in STONES if scene.position.place_of(stone) is None]
    found = []
    for stone in STONES:
        if place := scene.position.place_of(stone):
            shapes = (
                Use(playing_pieces.stone_on_spot(stone), spot(place)),
                Text(spot(place), str(place), 58, WHITE, serif=True),
                Use(playing_pieces.name_tag(stone), below_gate(place)),
            )
            found.append(group("stone", *shapes, stone=stone, place=place))
        else:
            angle = 360 * (loose.index(stone) + 0.25 * (len(loose) == 2)) / len(loose)
            at = polar(21 if len(loose) > 1 else 0, angle, MIDDLE)
            gem = Use(playing_pieces.loose_stone(stone), at)
            found.append(group("stone", gem, stone=stone, field=START))
    return group("all-stones", *found)


def pieces(scene: Scene, size: float = 1, faded: Set[Field] = frozenset()) -> Group:
    stands = crowding.stands(scene.position, PIECE_RADIUS * size)
    found = []
    for field, seat in sorted(_standing(scene), key=lambda each: each[0] not in faded):
        shapes = _far(scene, field, seat, stands[field], size, field in faded)
        found.append(group("piece", *shapes, field=field, seat=seat))
    return group("all-pieces", *found)


def _standing(scene: Scene) -> list[tuple[Field, Seat]]:
    """From the bottom: no ring shall hide a neighbour, and nothing the holder of a pot."""
    occupants = scene.position.occupants().items()
    return sorted(occupants, key=lambda each: (each[0] in board.POTS, each[1] != scene.viewer))


def _far(
    scene: Scene, field: Field, seat: Seat, at: Point, size: float = 1, faded: bool = False
) -> Iterator[Shape]:
    if field in board.POTS:
        yield Use(playing_pieces.collar(faded), at, size * (1.09 if seat == scene.viewer else 1))
    yield Use(playing_pieces.piece(scene.table[seat].colour, seat == scene.viewer, faded), at, size)


def _near(scene: Scene, field: Field, seat: Seat) -> Iterator[Shape]:
    colour = scene.table[seat].colour
    if field in board.POTS:
        yield Use(playing_pieces.collar(False), CENTRES[field], 0.6)
    yield Use(playing_pieces.small_piece(colour, seat == scene.viewer), CENTRES[field])
    yield artwork.number(field, PLAYERS[colour].ink, drop=4)


def _camps(count: int) -> list[Point]:
    """Clockwise round the loose stones, in rows, since a camp is wider than high."""
    top, bottom = (0, -72), (0, 72)
    offsets = {
        1: [top],
        2: [top, bottom],
        3: [top, (50, 56), (-50, 56)],
        4: [(-50, -56), (50, -56), (50, 56), (-50, 56)],
        5: [(0, -78), (76, -18), (44, 64), (-44, 64), (-76, -18)],
        6: [(-40, -66), (40, -66), (78, 0), (40, 66), (-40, 66), (-78, 0)],
    }[count]
    return [(MIDDLE[0] + x, MIDDLE[1] + y) for x, y in offsets]


def hints(scene: Scene) -> Group:
    """All trails would be a maze. The latest move's are whole, as are beams that the viewer
    suffered. Of the rest, only the walks of pieces that still stand there leave a short tail.
    """
    position, found = scene.position, []
    moves = [(now, _mover(before, now)) for before, now in pairwise((None, *scene.arrows)) if now]
    standing, latest = position.occupants(), True
    for arrow, mover in reversed(moves):
        latest = latest and mover == moves[-1][1]
        # The pieces of those who left are gone, and their colour may be somebody else's by now.
        if position.players[arrow.seat].out:
            continue
        if latest or (arrow.seat == scene.viewer != mover):
            found.append(_hint(scene, arrow, inf))
        elif arrow.walked and standing.get(arrow.target) == arrow.seat:
            found.append(_hint(scene, arrow, _SHORT_TAIL))
    return group("arrows", *reversed(found))


def _mover(before: Arrow | None, arrow: Arrow) -> Seat:
    """A piece is beamed by the walk before it. All else is its owner's doing."""
    if before and before.walked and not arrow.walked and before.target == arrow.origin:
        return before.seat
    return arrow.seat


def _hint(scene: Scene, arrow: Arrow, longest: float) -> Group:
    colour = scene.table[arrow.seat].colour
    trail = trails.Trail(arrow, _likely_way(scene, arrow) if arrow.walked else ())
    shapes = list(trails.hint(trail, PLAYERS[colour].trail, longest))
    if not arrow.walked and scene.position.occupant(arrow.origin) is None:
        shapes.append(Use(playing_pieces.ghost(colour), CENTRES[arrow.origin], 0.8))
    kind = "arrow walk" if arrow.walked else "arrow beam"
    return group(kind, *shapes, seat=arrow.seat, origin=arrow.origin, target=arrow.target)


def _likely_way(scene: Scene, arrow: Arrow) -> Path:
    rivals = {field for field, seat in scene.position.occupants().items() if seat != arrow.seat}
    return min(
        steps.routes(arrow.origin, arrow.target),
        key=lambda way: (len(way) not in arrow.dice, not rivals.isdisjoint(way[:-1])),
        default=(),
    )
