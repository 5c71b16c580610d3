"""What matters now to one player, in a sentence or two.

Odds and touches take a search, so a game without suggestions gets only what the board shows.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from pbem.engine.board import Place
from pbem.engine.position import Position, Seat
from pbem.engine.stones import STONES, Stone
from pbem.i18n import N_, _, all_of, one_of
from pbem.render.places import place_name
from pbem.render.sentences.odds import FAINT, odds
from pbem.render.table import Table
from pbem.search.line import Line
from pbem.search.threats import Threat, rivals_of, threats
from pbem.search.touch import find_touch, needed_places, wins


@dataclass(frozen=True, slots=True)
class _Danger:
    seat: Seat
    clause: str
    """It begins with the rival's name."""
    sequel: str = ""
    """The same without the name, to follow another clause about that rival."""


@dataclass(frozen=True, slots=True)
class Situation:
    position: Position
    table: Table
    reader: Seat
    threats: list[Threat]
    """The rivals'."""
    in_reach: tuple[Place, ...] | None
    """Where this roll touches a stone that the reader needs. None if that is not to be said."""
    can_win: bool
    hints: bool

    @property
    def summary(self) -> str:
        rivals, own = self._rivals(), self._own()
        return " ".join(filter(None, (own, rivals) if self.in_reach else (rivals, own)))

    @property
    def headline(self) -> str | None:
        """For a subject: only what cannot wait."""
        if self.can_win:
            return _("you can win")
        if self.threats and self.threats[0].wins:
            return _("%(name)s may win next turn", name=self._name(self.threats[0].seat))
        if self.in_reach:
            return _("you can touch %(stone)s", stone=self.position.stone_on(self.in_reach[0]))
        return None

    @property
    def warning(self) -> str | None:
        """For a subject that has no other news."""
        for threat in (each for each in self.threats if each.chance >= FAINT):
            name = self._name(threat.seat)
            return _("%(name)s is after %(stone)s", name=name, stone=threat.stone)
        return None

    def about(self, stone: Stone) -> str:
        """Where it lies, who holds that pot, and every rival who needs it and could touch it."""
        place = self.position.place_of(stone)
        if place is None:
            return _("In the start, until a double brings it back.")
        holder, where = self._holder(place), place_name(place)
        if holder is None:
            lies = _("On %(place)s. The pot is free.", place=where)
        elif holder == self.reader:
            lies = _("On %(place)s. You hold the pot.", place=where)
        else:
            lies = _("On %(place)s. %(name)s holds the pot.", place=where, name=self._name(holder))
        after = [
            f"{self._name(threat.seat)} ({odds(threat.chance)})"
            for threat in self.threats
            if threat.stone is stone
        ]
        return lies + " " + _("In reach of %(names)s.", names=all_of(after)) if after else lies

    def _rivals(self) -> str:
        match list(self._dangers()):
            case [first, second, *_rest] if first.seat == second.seat:
                return f"{first.clause}, {second.sequel}."
            case []:
                return self._calm()
            case dangers:
                return "; ".join(each.clause for each in dangers[:2]) + "."

    def _dangers(self) -> Iterator[_Danger]:
        """The gravest first."""
        first = self.threats[:1]
        others = [each for each in self.threats[1:] if each.wins or each.chance >= FAINT]
        yield from map(self._gravest, first)
        yield from (self._further(threat) for threat in others if threat.wins)
        for seat in rivals_of(self.position, self.reader):
            needs = self.position.players[seat].needs
            if len(needs) == 1 and all(threat.seat != seat for threat in self.threats):
                facts = {"name": self._name(seat), "stone": needs[0]}
                yield _Danger(seat, _("%(name)s needs only %(stone)s to win", **facts))
        yield from (self._further(threat) for threat in others if not threat.wins)
        for held in () if self.hints else self._held_pots():
            facts = self._facts(*held)
            yield _Danger(
                held[0],
                _("%(name)s holds the pot of %(place)s, where %(stone)s lies", **facts),
                _("and holds the pot of %(place)s, where %(stone)s lies", **facts),
            )

    def _held_pots(self) -> Iterator[tuple[Seat, Stone, Place]]:
        for stone, place in zip(STONES, self.position.stones, strict=True):
            if place and (holder := self._holder(place)) is not None and holder != self.reader:
                yield holder, stone, place

    def _gravest(self, threat: Threat) -> _Danger:
        facts = self._facts(threat.seat, threat.stone, threat.place) | {"odds": odds(threat.chance)}
        if threat.wins:
            text = N_(
                "%(name)s needs only %(stone)s, on %(place)s, and wins next turn with %(odds)s"
            )
        elif self._holder(threat.place) == threat.seat:
            text = N_(
                "%(name)s holds the pot of %(place)s"
                " and can touch %(stone)s next turn, with %(odds)s"
            )
        else:
            text = N_("%(name)s can touch %(stone)s on %(place)s next turn, with %(odds)s")
        return _Danger(threat.seat, _(text, **facts))

    def _further(self, threat: Threat) -> _Danger:
        facts = {
            "name": self._name(threat.seat),
            "stone": threat.stone,
            "odds": odds(threat.chance),
        }
        if threat.wins:
            return _Danger(threat.seat, _("%(name)s wins by %(stone)s with %(odds)s", **facts))
        return _Danger(
            threat.seat,
            _("%(name)s can touch %(stone)s with %(odds)s", **facts),
            _("or %(stone)s with %(odds)s", **facts),
        )

    def _calm(self) -> str:
        if self.hints:
            return _("No rival can win a card next turn without a double.")
        return _("No rival holds a pot where a stone lies.")

    def _own(self) -> str:
        needs = self.position.players[self.reader].needs
        if self.in_reach:
            stones = [
                _("%(stone)s on %(place)s", stone=self.position.stone_on(p), place=place_name(p))
                for p in self.in_reach
            ]
            if self.can_win:
                return _("You can win now, by touching %(stones)s!", stones=all_of(stones))
            return _("You can touch %(stones)s now.", stones=one_of(stones))
        if len(needs) > 1:
            return "" if self.in_reach is None else _("This roll wins you no card.")
        if self.in_reach is None:
            return _("You need only %(stone)s to win.", stone=needs[0])
        return _("You need only %(stone)s, but this roll cannot touch it.", stone=needs[0])

    def _holder(self, place: Place) -> Seat | None:
        return self.position.occupant(self.position.board.pot(place))

    def _name(self, seat: Seat) -> str:
        return self.table[seat].written

    def _facts(self, seat: Seat, stone: Stone, place: Place) -> dict[str, str]:
        return {"name": self._name(seat), "stone": stone, "place": place_name(place)}


def of(position: Position, table: Table, reader: Seat, *, hints: bool, to_move: bool) -> Situation:
    """`to_move` says that the roll is the reader's to play."""
    found = threats(position, rivals_of(position, reader)) if hints else []
    if not (hints and to_move):
        return Situation(position, table, reader, found, None, False, hints)
    line = Line.begin(position)
    in_reach = tuple(place for place in needed_places(line) if find_touch(position, place))
    return Situation(position, table, reader, found, in_reach, any(wins(line)), hints)
