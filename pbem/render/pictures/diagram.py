"""The position in plain text, for mail that shows no pictures.

It has a line for each player and each stone, and one place spelt out, since all are numbered
alike. Nothing depends on columns lining up, so it survives a proportional font.
"""

from collections.abc import Iterator
from itertools import groupby
from unicodedata import east_asian_width

from pbem.engine import board
from pbem.engine.board import Circle, Field, Place
from pbem.engine.position import Seat
from pbem.engine.stones import STONES, Stone
from pbem.i18n import _, isolated
from pbem.render.pictures.lettering import tidy
from pbem.render.pictures.palette import PLAYERS
from pbem.render.pictures.scene import Scene
from pbem.render.places import place_name

COLUMNS = 72
_FENCES = 2


def diagram(scene: Scene) -> str:
    players = (_player(scene, seat) for seat in scene.position.seats)
    stones = (_stone(scene, stone) for stone in STONES)
    return "\n".join((*players, *stones, *_numbering(scene)))


def _mark(scene: Scene, seat: Seat) -> str:
    return PLAYERS[scene.table[seat].colour].mark


def _player(scene: Scene, seat: Seat) -> str:
    """The name gets the room that is left."""
    player = scene.position.players[seat]
    fields = [f"({field})" if field in board.POTS else str(field) for field in player.fields]
    if player.in_start:
        fields.append(f"S×{player.in_start}")
    cards = "+".join(stone.name for stone in STONES if stone in player.cards)
    facts = " ".join(fields) + (f"; {cards}" if cards else "")
    if len(facts) > COLUMNS - 22:  # A pot is known by its number too.
        facts = facts.replace("(", "").replace(")", "")
    you = f" ({_('you')})" if seat == scene.viewer else ""
    room = COLUMNS - _FENCES - len(f"▲ {you}: {facts}")
    name = tidy(scene.table[seat].name)
    while _columns(name) > room:
        name = name[:-2] + "…"
    return f"{_mark(scene, seat)} {isolated(name)}{you}: {facts}"


def _stone(scene: Scene, stone: Stone) -> str:
    place = scene.position.place_of(stone)
    if place is None:
        return _("%(stone)s is in the start.", stone=stone.name)
    facts = {"stone": stone.name, "place": place_name(place), "pot": board.pot(place)}
    holder = scene.position.occupant(board.pot(place))
    if holder is None:
        return _("%(stone)s lies on %(place)s. Its pot, %(pot)s, is free.", **facts)
    mark = _mark(scene, holder)
    return _("%(stone)s lies on %(place)s. %(mark)s holds its pot, %(pot)s.", mark=mark, **facts)


def _numbering(scene: Scene) -> Iterator[str]:
    place = _example(scene)
    key, cards = _("S×4: four pieces in the start."), _("After the semicolon: cards won.")
    has_cards = any(scene.position.players[seat].cards for seat in scene.position.seats)
    yield f"{key} {cards}" if has_cards else key
    yield _("All places are numbered like the two circles of %(place)s:", place=place_name(place))
    for circle in board.LARGE_CIRCLES[place], board.SMALL_CIRCLES[place]:
        yield " " + " ".join(_circle(circle))
    yield _("[gate] (pot) *entry +crossing; both circles close at the gate.")


def _example(scene: Scene) -> Place:
    """The place that is most likely to be needed."""
    return scene.clearing or next(filter(None, scene.position.stones), board.PLACES[0])


def _circle(circle: Circle) -> Iterator[str]:
    for plain, group in groupby(map(_label, circle), key=str.isdigit):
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
    """East Asian letters take two."""
    return len(text) + sum(east_asian_width(letter) in "WF" for letter in text)
