"""A part of the board, framed on one move or one place, with the field numbers that matter."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from pbem.engine import board
from pbem.engine.board import START, Field, Place
from pbem.engine.moves import Move, Touch
from pbem.engine.position import Position
from pbem.i18n import _
from pbem.render.pictures import artwork, crowding, framing, labels, picture, playing_pieces, trails
from pbem.render.pictures.drawn_steps import DrawnStep, taken_apart
from pbem.render.pictures.geometry import (
    CENTRES,
    MIDDLE,
    PIECE_RADIUS,
    SIZE,
    SMALL_RADIUS,
    SPOT_RADIUS,
    START_RADIUS,
    Point,
    below_gate,
    polar,
    spot,
)
from pbem.render.pictures.labels import Label, Obstacle
from pbem.render.pictures.palette import BRASS, PLAYERS, SKY
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import WHOLE_BOARD, Box, Frame, Picture, Shape, Use, group
from pbem.render.pictures.trails import Trail

Steps = Sequence[DrawnStep]


def of_move(scene: Scene, move: Move, also: Sequence[Field] = ()) -> tuple[Picture, ...]:
    """One panel, or two if the steps lie far apart. The fields in `also` are shown as well."""
    steps, after = taken_apart(scene.position, move)
    shown = replace(scene, position=after, clearing=None)
    if not steps:
        return (picture.from_afar(replace(shown, arrows=())),)
    parts, frames = _layout(after, steps, also)
    span = sum(frame.width for frame in frames) / SIZE
    first, *others = (
        _of_steps(shown, part, also, frame, span) for part, frame in zip(parts, frames, strict=True)
    )
    return first, *(_divided(panel, span) for panel in others)


def of_place(scene: Scene, place: Place) -> Picture:
    """With its ways lit, and the numbers of the viewer's pieces on them, or else of everybody's."""
    position, ways = scene.position, board.WAYS[place]
    seats = position.seats if scene.viewer is None else (scene.viewer,)
    own = [field for seat in seats for field in position.players[seat].on_ways(place)]
    (frame,) = framing.closest([CENTRES[field] for field in ways], tallest=1) or [WHOLE_BOARD]
    return _close_up(
        replace(scene, clearing=place),
        frame,
        frame.width / SIZE,
        numbered={field: [] for field in own},
        concerned=ways,
        avoid=[(*CENTRES[field], 8, 0.5) for field in sorted(ways)],
    )


def _layout(
    position: Position, steps: Steps, also: Sequence[Field]
) -> tuple[list[Steps], list[Frame]]:
    """Two panels only if they come much closer than one, which keeps the board in one piece."""
    whole = _points(position, steps, also)
    single = framing.closest(whole)
    if not single or single[0].width == SIZE:  # Rather a little taller than all tiny.
        single = framing.closest(whole, tallest=0.9) or single
    best = [steps], single or framing.closest(whole, tallest=1) or [WHOLE_BOARD]
    widest = 0.8 * single[0].width if single else SIZE + 1
    for alone in steps if len(steps) > 1 else ():
        rest = [step for step in steps if step is not alone]
        if any(set(alone.fields) & set(step.fields) for step in rest):
            continue
        parts: list[Steps] = [[alone], rest] if alone is steps[0] else [rest, [alone]]
        frames = framing.closest(*(_points(position, part, also) for part in parts))
        if frames and (width := sum(frame.width for frame in frames)) < widest:
            best, widest = (parts, frames), width
    return best


def _points(position: Position, steps: Steps, also: Sequence[Field]) -> list[Point]:
    """What has to be in the frame: the steps, and a planet by which the reader knows the way."""
    fields = [*(field for step in steps for field in step.fields), *also]
    near = [place for place in board.PLACES if not board.WAYS[place].isdisjoint(fields)]
    circled = {board.place_of(field) for field in fields if field in board.ON_SMALL_CIRCLE}
    with_stone = {place for place in near if place in position.stones}
    touched = {step.touched for step in steps}
    planets = (
        polar(80 if place in touched else 20, angle, spot(place))
        for place in circled or with_stone or {board.place_of(fields[-1])}
        for angle in range(0, 360, 90)
    )
    along = (point for step in steps for trail in step.trails for point in trail.points)
    return [*(CENTRES[field] for field in fields), *along, *planets]


def _of_steps(
    scene: Scene, steps: Steps, also: Sequence[Field], frame: Frame, span: float
) -> Picture:
    numbered: dict[Field | Touch, list[int]] = {}
    for step in steps:
        numbered.setdefault(step.end, []).append(step.number)
    fields = [*(field for step in steps for field in step.fields), *also]
    numbered |= {field: [] for field in fields if field not in numbered}
    went, size = [trail for step in steps for trail in step.trails], _piece_size(span)
    flashes = (Use(playing_pieces.flash(), spot(step.touched)) for step in steps if step.touched)
    avoid = [(x, y, 9 * size, 1.2) for trail in went for x, y in trail.points]
    lines = *flashes, *_steps(scene, went, size)
    return _close_up(scene, frame, span, numbered, fields, avoid, lines)


def _close_up(
    scene: Scene,
    frame: Frame,
    span: float,
    numbered: dict[Field | Touch, list[int]],
    concerned: Iterable[Field],
    avoid: list[Obstacle],
    lines: Sequence[Shape] = (),
) -> Picture:
    """`span` is the width of all panels together, as a share of the board's."""
    size = _piece_size(span)
    stands = crowding.stands(scene.position, PIECE_RADIUS * size)
    wanted = [_label(key, tuple(numbers), stands, size) for key, numbers in numbered.items()]
    obstacles = [
        *((*label.at, min(label.clearance, SMALL_RADIUS), 8.0) for label in wanted),
        *((x, y, (PIECE_RADIUS + 4) * size, 3.0) for x, y in stands.values()),
        *_landmarks(scene.position),
        *avoid,
    ]
    shapes = (
        *picture.underlay(scene),
        picture.start(scene),
        group("steps", *lines),
        picture.stones(scene),
        picture.pieces(scene, size, faded=stands.keys() - set(concerned)),
        *labels.placed(wanted, obstacles, frame, round(span, 4)),
    )
    return Picture(frame, artwork.ground(ornate=False), shapes)


def _divided(panel: Picture, span: float) -> Picture:
    """With a bar along its left edge."""
    left, top, _width, height = panel.frame
    middle = left + 12 * span, top + height / 2
    bar = (Box(middle, width * span, height + 8, 0, ink) for width, ink in ((28, SKY), (9, BRASS)))
    return replace(panel, shapes=(*panel.shapes, *bar))


def _label(
    key: Field | Touch, numbers: tuple[int, ...], stands: Mapping[Field, Point], size: float
) -> Label:
    if isinstance(key, Touch):
        return Label(spot(key.place), SMALL_RADIUS + 22, _("touch"), numbers)
    if key not in stands:
        return Label(CENTRES[key], 17 * size, str(key), numbers)
    return Label(stands[key], (PIECE_RADIUS + 8) * size, str(key), numbers)


def _landmarks(position: Position) -> Iterator[Obstacle]:
    yield *MIDDLE, START_RADIUS - 25, 3
    for place in board.PLACES:
        yield *spot(place), SPOT_RADIUS - 8, 8
        yield *CENTRES[board.pot(place)], 16, 2
        if place in position.stones:
            x, y = below_gate(place)
            yield from ((x + aside, y, 28, 4) for aside in (-30, 30))


def _steps(scene: Scene, went: list[Trail], size: float) -> Iterator[Shape]:
    standing = scene.position.occupants()
    for trail in went:
        arrow = trail.arrow
        clearance = (PIECE_RADIUS + 9 if arrow.target in {START, *standing} else 18) * size
        ink = PLAYERS[scene.table[arrow.seat].colour].trail
        kind = "arrow walk" if arrow.walked else "arrow beam"
        yield group(kind, *trails.bold(trail, ink, size, clearance), seat=arrow.seat)
    for trail in went:
        arrow, colour = trail.arrow, scene.table[trail.arrow.seat].colour
        if arrow.origin != START and arrow.origin not in standing:
            yield Use(playing_pieces.ghost(colour), CENTRES[arrow.origin], size)
        if arrow.target == START:  # Or else only a count would tell whose piece went home.
            yield Use(playing_pieces.piece(colour), trail.points[-1], 0.85 * size)


def _piece_size(span: float) -> float:
    """Pieces grow less than the board, so that they come closer to fitting their fields."""
    return round(float(span**0.65), 2)
