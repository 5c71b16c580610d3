"""What surrounds the board: the title, the roll, the players, the stones and the key."""

from collections.abc import Callable, Iterator
from functools import cache

from pbem.engine.position import Seat
from pbem.engine.stones import STONES
from pbem.i18n import _
from pbem.render.pictures import arrows, artwork, lettering, playing_pieces
from pbem.render.pictures.geometry import FIELD_RADIUS, SIZE, Point
from pbem.render.pictures.palette import (
    BRASS,
    DUSK,
    GLOW,
    GOLD,
    MIST,
    NIGHT,
    PARCHMENT,
    PLAYERS,
    STONE_COLOURS,
    WHITE,
    Colour,
)
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import Box, Disc, Line, Outline, Shape, Symbol, Text, Use, group
from pbem.render.places import place_name

Spelling = Callable[[str], str]
"""What a painter can show of a name."""

_MARGIN = 24
_TOP = SIZE + 14
_ROW = 88
_PLATE_WIDTH, _PLATE_HEIGHT = (SIZE - 3 * _MARGIN) // 2, 80
_NAME_SIZE, _NOTE_SIZE = 32, 24
_NAME_ROOM = _PLATE_WIDTH - 240
_KEY_HEIGHT = 146


def height(scene: Scene) -> int:
    """Of the board and its legend together."""
    return _TOP + _ROW * ((len(scene.position.seats) + 1) // 2) + _KEY_HEIGHT


def shapes(scene: Scene, spelling: Spelling) -> Iterator[Shape]:
    yield Text((_MARGIN, 54), "Stein der Weisen", 34, GOLD, NIGHT, "start", serif=True)
    yield Text((_MARGIN, 84), "Michael Winkelmann", 18, MIST, NIGHT, "start")
    if scene.to_move:
        yield group("roll", *_roll(scene))
    for index, seat in enumerate(scene.position.seats):
        row, column = divmod(index, 2)
        corner = _MARGIN + column * (_PLATE_WIDTH + _MARGIN), _TOP + row * _ROW
        yield group("player", *_player(scene, seat, corner, spelling), seat=seat)
    top = height(scene) - _KEY_HEIGHT
    yield Use(_rule(), (0, top + 8))
    yield from _stones(scene, top + 46)
    yield from _key(scene, top + 106)


def _roll(scene: Scene) -> Iterator[Shape]:
    for index, (stone, face) in enumerate(zip(STONES, scene.position.roll, strict=True)):
        x = SIZE - _MARGIN - 30 - 70 * (2 - index)
        yield Use(playing_pieces.die(stone), (x, 54))
        yield Text((x, 68), str(face), 40, WHITE, STONE_COLOURS[stone])


def _player(scene: Scene, seat: Seat, corner: Point, spelling: Spelling) -> Iterator[Shape]:
    (x, y), player, sitter = corner, scene.position.players[seat], scene.table[seat]
    note = _("%(num)s in the start", num=player.in_start)
    singled_out = False
    if scene.to_move and seat == scene.position.active:
        note, singled_out = " · ".join((_("to move"), note)), True
    elif not scene.to_move and (player.has_won or len(scene.position.seats) == 1):
        note, singled_out = _("has won"), True
    on = DUSK if singled_out else NIGHT
    name = spelling(lettering.tidy(sitter.name)) or _(PLAYERS[sitter.colour].name).capitalize()
    name = lettering.shortened(name, _NAME_SIZE, _NAME_ROOM)
    # Only for letters that we can measure; others are counted generously as it is.
    snug = (
        lettering.width(name, _NAME_SIZE) > 0.8 * _NAME_ROOM and lettering.printable(name) == name
    )

    yield Use(_plate(singled_out), corner)
    yield Use(playing_pieces.badge(sitter.colour, on), (x + 42, y + 40))
    yield Text((x + 82, y + 37), name, _NAME_SIZE, PARCHMENT, on, "start", snug=snug)
    yield Text((x + 82, y + 66), note, _NOTE_SIZE, GOLD if singled_out else MIST, on, "start")
    for index, stone in enumerate(STONES):
        card = playing_pieces.card(stone if stone in player.cards else None, on)
        yield Use(card, (x + _PLATE_WIDTH - 124 + 45 * index, y + 40))


def _stones(scene: Scene, y: int) -> Iterator[Shape]:
    for index, (stone, place) in enumerate(zip(STONES, scene.position.stones, strict=True)):
        x = _MARGIN + 42 + index * 400
        where = place_name(place) if place else _("in the start")
        yield Use(playing_pieces.loose_stone(stone), (x, y))
        yield Text((x + 40, y + 10), f"{stone} · {where}", 28, PARCHMENT, NIGHT, "start")


def _key(scene: Scene, y: int) -> Iterator[Shape]:
    """Spread evenly, since the words' lengths depend on the language."""
    icons = _icons()
    entries: list[tuple[Symbol | bool, str]] = [
        (icons["entry"], _("entry")),
        (icons["gate"], _("gate")),
        (icons["pot"], _("pot")),
        (True, _("walked")),
        (False, _("beamed")),
    ]
    if scene.clearing:
        entries.append((icons["clearing"], _("clearing")))
    widths = [82 + lettering.width(word, _NOTE_SIZE) for _icon, word in entries]
    x = _MARGIN + 10
    gap = (SIZE - 2 * x - 20 - sum(widths)) // (len(entries) - 1)
    for (icon, word), width in zip(entries, widths, strict=True):
        if isinstance(icon, Symbol):
            yield Use(icon, (x + 36, y))
        else:
            yield from arrows.sample((x, y), 72, icon, PARCHMENT)
        yield Text((x + 82, y + 8), word, _NOTE_SIZE, MIST, NIGHT, "start")
        x += width + gap


@cache
def _icons() -> dict[str, Symbol]:
    def field(x: float, fill: Colour = GOLD) -> Disc:
        return Disc((x, 0), FIELD_RADIUS, fill)

    drawings: dict[str, tuple[Outline, ...]] = {
        "entry": (*artwork.ray((-36, 0), 90, 40, 14), field(16)),
        "gate": (*artwork.gate_frame((6, 0), 0), field(6)),
        "pot": (*artwork.pot_stand((14, 0), (-26, 0), 14), field(14)),
        "clearing": (Disc((10, 0), FIELD_RADIUS + 7, GLOW), field(10, WHITE)),
    }
    return {name: Symbol(f"key-{name}", drawing, NIGHT) for name, drawing in drawings.items()}


@cache
def _plate(singled_out: bool) -> Symbol:
    edge, fill, rim = (GOLD, DUSK, 3) if singled_out else (DUSK, NIGHT, 2)
    outer = Box((0, 0), _PLATE_WIDTH, _PLATE_HEIGHT, 16, edge)
    inner = Box((rim, rim), _PLATE_WIDTH - 2 * rim, _PLATE_HEIGHT - 2 * rim, 16 - rim, fill)
    return Symbol(f"plate{'-lit' * singled_out}", (outer, inner), NIGHT)


@cache
def _rule() -> Symbol:
    return Symbol("rule", (Line(((_MARGIN, 0), (SIZE - _MARGIN, 0)), BRASS, 2),), NIGHT)
