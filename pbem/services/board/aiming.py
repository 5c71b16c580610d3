"""Choosing by aim: the player points at a pot, a stone or a rival, and is shown the ways there."""

from dataclasses import dataclass

from pbem.engine import board
from pbem.engine.moves import Move, Touch, Walk, field_name
from pbem.engine.position import Position
from pbem.engine.turn import Turn
from pbem.i18n import _
from pbem.render.places import place_name
from pbem.render.table import Table
from pbem.search import aims
from pbem.search.aims import Aim
from pbem.services.base.errors import RefusedError


@dataclass(frozen=True, slots=True)
class Way:
    parts: tuple[str, ...]
    """The whole move, with the steps that were taken before."""
    rebeam: tuple[str, str] | None
    """Origin and landing of a last step that could beam the rival's piece elsewhere."""


@dataclass(frozen=True, slots=True)
class Ways:
    text: str
    ways: tuple[Way, ...] = ()


@dataclass(frozen=True, slots=True)
class Aiming:
    played: Turn
    table: Table
    helped: bool = True
    """Without suggestions a way has one step: finding combinations is then the player's part."""

    def labels(self) -> dict[str, str]:
        """Of all that can be aimed at, by landmark."""
        return {name: self._label(aim) for name, aim in self._aims().items()}

    def ways(self, landmark: str) -> Ways:
        aim = self._aims().get(landmark)
        if aim is None:
            raise RefusedError(_("Only a pot, a stone or a rival's piece can be aimed at."))
        text, found = self._label(aim), self._found(aim)
        if not found and isinstance(aim, Touch) and (found := self._found(board.pot(aim.place))):
            stone = self.played.position.stone_on(aim.place)
            text = _("No touch of %(stone)s now, but its pot is in reach", stone=stone)
            text = text if self.helped else self._label(board.pot(aim.place))
        if found:
            return Ways(text, tuple(map(self._way, found)))
        return Ways(self._excuse(aim))

    def _aims(self) -> dict[str, Aim]:
        position = self.played.position
        fields = sorted({*board.POTS, *position.occupants()} - {*position.mover.fields})
        found: dict[str, Aim] = {field_name(field): field for field in fields}
        for place in board.PLACES:
            # A planet without a stone stands for its pot, and is easier to hit.
            if place in position.stones:
                found[str(Touch(place))] = Touch(place)
            elif board.pot(place) in fields:
                found[str(Touch(place))] = board.pot(place)
        return found

    def _found(self, aim: Aim) -> list[Move]:
        return aims.ways(self.played, aim, combining=self.helped)

    def _way(self, onward: Move) -> Way:
        last, rebeam = onward.steps[-1], None
        if isinstance(last, Walk) and _is_rivals(self.played.position, last.landing):
            rebeam = field_name(last.origin), field_name(last.landing)
        return Way(tuple(map(str, (*self.played.move.steps, *onward.steps))), rebeam)

    def _label(self, aim: Aim) -> str:
        position = self.played.position
        if isinstance(aim, Touch):
            stone = position.stone_on(aim.place)
            return _("Touch %(stone)s on %(place)s", stone=stone, place=place_name(aim.place))
        if aim in board.POTS:
            return _("Take the pot of %(place)s", place=place_name(board.place_of(aim)))
        owner = position.occupant(aim)
        assert owner is not None
        name = self.table[owner].written
        return _("Beam %(name)s's piece off %(field)s", name=name, field=aim)

    def _excuse(self, aim: Aim) -> str:
        if isinstance(aim, Touch) and board.pot(aim.place) in self.played.position.mover.fields:
            return _("You are on the pot, but the touch takes a %(die)s.", die=aim.place)
        if not self.helped:
            return _("No single step gets there. Longer ways are yours to find in this game.")
        if self.played.deeds:
            return _("The dice that are left do not get there.")
        return _("This roll does not get there.")


def _is_rivals(position: Position, field: int) -> bool:
    return position.occupant(field) not in (None, position.active)
