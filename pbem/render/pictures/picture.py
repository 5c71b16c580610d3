"""A scene as shapes, from the bottom layer to the top."""

from collections.abc import Iterator

from pbem.engine.board import START, WAYS
from pbem.engine.stones import STONES
from pbem.render.pictures import arrows, artwork, legend, playing_pieces
from pbem.render.pictures.geometry import CAMP_ORBIT, CENTRES, MIDDLE, SIZE, polar, spot, whole
from pbem.render.pictures.palette import BRASS, NIGHT, PLAYERS
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import Picture, Shape, Text, Use, group


def board_alone(scene: Scene) -> Picture:
    return Picture(SIZE, SIZE, NIGHT, tuple(_board(scene)))


def with_legend(scene: Scene, spelling: legend.Spelling) -> Picture:
    shapes = *_board(scene), group("legend", *legend.shapes(scene, spelling))
    return Picture(SIZE, legend.height(scene), NIGHT, shapes)


def _board(scene: Scene) -> Iterator[Shape]:
    yield Use(artwork.ground())
    if scene.clearing:
        yield group("clearing", Use(artwork.glow(scene.clearing)), place=scene.clearing)
    yield group("arrows", *_arrows(scene))
    yield Use(artwork.fields())
    if scene.clearing:
        lit = (shape for field in sorted(WAYS[scene.clearing]) for shape in artwork.lit(field))
        yield group("clearing", *lit, place=scene.clearing)
    yield group("start", *_start(scene), field=START)
    yield group("stones", *_stones(scene))
    yield group("pieces", *_pieces(scene))


def _arrows(scene: Scene) -> Iterator[Shape]:
    for arrow in scene.arrows:
        # Those pieces are gone, and their colour may be somebody else's by now.
        if scene.position.players[arrow.seat].out:
            continue
        colour = PLAYERS[scene.table[arrow.seat].colour].fill
        yield group(
            "arrow walk" if arrow.walked else "arrow beam",
            *arrows.between(arrow.origin, arrow.target, arrow.walked, colour),
            seat=arrow.seat,
            origin=arrow.origin,
            target=arrow.target,
        )


def _start(scene: Scene) -> Iterator[Shape]:
    position = scene.position
    if None not in position.stones:
        yield Text((MIDDLE[0], MIDDLE[1] + 23), "S", 64, BRASS, NIGHT, serif=True)
    for index, seat in enumerate(position.seats):
        x, y = whole(polar(CAMP_ORBIT, 360 * index / len(position.seats), MIDDLE))
        colour, count = scene.table[seat].colour, position.players[seat].in_start
        active = scene.to_move and seat == position.active
        yield group(
            "camp active" if active else "camp",
            Use(playing_pieces.camp(colour, active), (x, y)),
            Text((x, y + 23), str(count), 34, PLAYERS[colour].ink, PLAYERS[colour].fill),
            field=START,
            seat=seat,
            count=count,
        )


def _stones(scene: Scene) -> Iterator[Shape]:
    loose = [stone for stone in STONES if scene.position.place_of(stone) is None]
    for stone in STONES:
        if place := scene.position.place_of(stone):
            shape = Use(playing_pieces.stone_on_spot(stone), spot(place))
            yield group("stone", shape, stone=stone, place=place)
        else:
            angle = 360 * (loose.index(stone) + 0.5) / len(loose)
            at = whole(polar(25 if len(loose) > 1 else 0, angle, MIDDLE))
            yield group(
                "stone", Use(playing_pieces.loose_stone(stone), at), stone=stone, field=START
            )


def _pieces(scene: Scene) -> Iterator[Shape]:
    for field, seat in scene.position.occupants().items():
        colour = scene.table[seat].colour
        yield group(
            "piece",
            Use(playing_pieces.piece(colour), CENTRES[field]),
            artwork.number(field, PLAYERS[colour].fill, PLAYERS[colour].ink, drop=11),
            field=field,
            seat=seat,
        )
