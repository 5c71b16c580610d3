"""The position in plain text, for mail that shows no pictures.

Each circle is a line of its fields in order. Nothing depends on columns lining up, so the
diagram survives a proportional font.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from unicodedata import east_asian_width

from pbem.engine import board
from pbem.engine.board import Circle, Field, Place
from pbem.engine.position import Seat
from pbem.engine.stones import STONES
from pbem.i18n import _, all_of
from pbem.render.pictures.lettering import tidy
from pbem.render.pictures.palette import PLAYERS
from pbem.render.pictures.scene import Scene
from pbem.render.places import planet

COLUMNS = 72
_NAME_COLUMNS = 40


def diagram(scene: Scene) -> str:
    marks = {field: _mark(scene, seat) for field, seat in scene.position.occupants().items()}
    players = [_player(scene, seat) for seat in scene.position.seats]
    places = [line for place in board.PLACES for line in _place(scene, place, marks)]
    key = [
        _("Each place has a large and a small circle, read clockwise from the gate."),
        _("[gate] (pot) *entry +crossing; 103..109 is a run of free fields."),
    ]
    lines = (*players, _stones(scene), "", *key, "", *places)
    return "\n".join(part for line in lines for part in _wrapped(line))


def _mark(scene: Scene, seat: Seat) -> str:
    return PLAYERS[scene.table[seat].colour].mark


def _player(scene: Scene, seat: Seat) -> str:
    player = scene.position.players[seat]
    name = tidy(scene.table[seat].name)
    while _columns(name) > _NAME_COLUMNS:
        name = name[:-2] + "…"
    if scene.to_move and seat == scene.position.active:
        name = _("%(name)s (to move)", name=name)
    facts = [_("%(num)s in the start", num=player.in_start)]
    if player.fields:
        facts.append(_("on %(fields)s", fields=" ".join(map(str, player.fields))))
    if player.cards:
        held = " ".join(stone.name for stone in STONES if stone in player.cards)
        facts.append(_("cards: %(cards)s", cards=held))
    return f"{_mark(scene, seat)} {name}: {'; '.join(facts)}"


def _stones(scene: Scene) -> str:
    where = (
        _("%(stone)s on place %(place)s", stone=stone.name, place=place)
        if place
        else _("%(stone)s in the start", stone=stone.name)
        for stone, place in zip(STONES, scene.position.stones, strict=True)
    )
    return _("Stones: %(stones)s", stones=all_of(where))


def _place(scene: Scene, place: Place, marks: dict[Field, str]) -> Iterator[str]:
    heading = [f"{place} {planet(place)}"]
    if stone := scene.position.stone_on(place):
        heading.append(_("%(stone)s lies here", stone=stone.name))
    if scene.clearing == place:
        heading.append(_("these ways may be cleared"))
    yield " – ".join(heading)
    for circle in (board.LARGE_CIRCLES[place], board.SMALL_CIRCLES[place]):
        yield " " + " ".join(_circle(circle, marks))


def _circle(circle: Circle, marks: dict[Field, str]) -> Iterator[str]:
    labels = (_label(field) + marks.get(field, "") for field in circle)
    for plain, group in groupby(labels, key=str.isdigit):
        run = list(group)
        yield from [f"{run[0]}..{run[-1]}"] if plain and len(run) > 2 else run


def _label(field: Field) -> str:
    if field == board.gate(board.place_of(field)):
        return f"[{field}]"
    if field in board.POTS:
        return f"({field})"
    if field in board.ENTRIES:
        return f"*{field}"
    return f"+{field}" if len(board.circles_through(field)) > 1 else str(field)


def _columns(text: str) -> int:
    return len(text) + sum(east_asian_width(letter) in "WF" for letter in text)


def _wrapped(line: str) -> Iterable[str]:
    """Unlike `textwrap`, counts East Asian letters as the two columns that they take."""
    if _columns(line) <= COLUMNS:
        return [line]
    first, *words = line.split(" ")
    lines = [first]
    for word in words:
        if _columns(f"{lines[-1]} {word}") <= COLUMNS:
            lines[-1] += f" {word}"
        else:
            lines.append(f"   {word}")
    return lines
