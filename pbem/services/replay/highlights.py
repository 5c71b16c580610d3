"""The turns that decided a game: cards won, pieces knocked off pots, and touches missed."""

from collections.abc import Iterator
from dataclasses import dataclass

from pbem.engine.board import POTS
from pbem.engine.moves import Walk
from pbem.i18n import _
from pbem.render.pictures import race
from pbem.render.pictures.race import Chart, Highlight, HighlightKind
from pbem.render.places import place_name
from pbem.render.table import Table
from pbem.services.replay import reviews
from pbem.services.replay.replays import Replay
from pbem.services.replay.timeline import Turn


@dataclass(frozen=True, slots=True)
class Race:
    highlights: tuple[Highlight, ...]
    chart: Chart


def of(replay: Replay) -> Race:
    table = replay.table
    found: list[Highlight] = []
    first, last = {}, {}
    for turn in replay.turns:
        found += _done(turn, table)
        if miss := reviews.missed(replay, turn):
            found.append(Highlight(turn.number, turn.seat, HighlightKind.MISS, miss.text))
        for seat, player in enumerate(turn.after.players):
            if seat not in first:
                first[seat] = last[seat] = turn.number
            if not player.out:
                last[seat] = min(turn.number + 1, replay.last)
    stays = [(first[seat], last[seat]) for seat in first]
    return Race(tuple(found), race.plot(found, stays, replay.last))


def _done(turn: Turn, table: Table) -> Iterator[Highlight]:
    if not (turn.before and turn.moved):
        return
    name = table[turn.seat].written
    for deed in turn.moved.deeds:
        step, stone, owner = deed.step, deed.stone, deed.beamed
        if stone in turn.before.mover.needs:
            text = _("%(name)s won the card of %(stone)s.", name=name, stone=stone)
            yield Highlight(turn.number, turn.seat, HighlightKind.CARD, text, stone)
        elif stone:
            text = _("%(name)s touched %(stone)s again.", name=name, stone=stone)
            yield Highlight(turn.number, turn.seat, HighlightKind.AGAIN, text, stone)
        elif isinstance(step, Walk) and step.landing in POTS and owner not in (None, turn.seat):
            assert owner is not None
            text = _(
                "%(name)s knocked %(owner)s's piece off the pot of %(place)s.",
                name=name,
                owner=table[owner].written,
                place=place_name(POTS[step.landing]),
            )
            yield Highlight(turn.number, owner, HighlightKind.KNOCK, text)
