"""The turns that decided a game: cards won, and pieces knocked off pots."""

from dataclasses import dataclass

from pbem.i18n import _
from pbem.render.pictures import race
from pbem.render.pictures.race import Chart, Highlight, HighlightKind
from pbem.render.places import place_name
from pbem.render.table import Table
from pbem.services.replay.feats import Feat, Kind
from pbem.services.replay.replays import Replay


@dataclass(frozen=True, slots=True)
class Race:
    highlights: tuple[Highlight, ...]
    chart: Chart


def of(replay: Replay) -> Race:
    found = []
    first, last = [0] * len(replay.table), [replay.last] * len(replay.table)
    for feat in replay.turns.feats():
        if feat.kind in (Kind.JOINED, Kind.RESIGNED):
            (first if feat.kind is Kind.JOINED else last)[feat.seat] = feat.turn
        else:
            found.append(_told(feat, replay.table))
    return Race(tuple(found), race.plot(found, list(zip(first, last, strict=True)), replay.last))


def _told(feat: Feat, table: Table) -> Highlight:
    name = table[feat.seat].written
    if feat.victim is not None and feat.place:
        text = _(
            "%(name)s knocked %(owner)s's piece off the pot of %(place)s.",
            name=name,
            owner=table[feat.victim].written,
            place=place_name(feat.place),
        )
        return Highlight(feat.turn, feat.victim, HighlightKind.KNOCK, text)
    stone = feat.stones[0]
    if feat.kind is Kind.CARD:
        text = _("%(name)s won the card of %(stone)s.", name=name, stone=stone)
        return Highlight(feat.turn, feat.seat, HighlightKind.CARD, text, stone)
    text = _("%(name)s touched %(stone)s again.", name=name, stone=stone)
    return Highlight(feat.turn, feat.seat, HighlightKind.AGAIN, text, stone)
