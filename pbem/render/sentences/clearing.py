"""Which answer to a clearing is sensible, and why."""

from dataclasses import dataclass, replace

from pbem.engine import board
from pbem.engine.board import PLACES, Field, Place
from pbem.engine.moves import HOME_ALL, KEEP, Answer
from pbem.engine.position import Position, Seat
from pbem.engine.stones import STONE_OF_PLACE
from pbem.i18n import _, all_of, ngettext
from pbem.render.places import place_name
from pbem.render.table import Table
from pbem.search.judge import clearings
from pbem.search.judge.judging import installed
from pbem.search.threats import rivals_of


@dataclass(frozen=True, slots=True)
class Advice:
    answer: Answer
    reason: str
    real_choice: bool = False

    @property
    def verdict(self) -> str:
        if self.real_choice:
            return _("It is close, but we would answer this.") + " " + self.reason
        return _("This is the sensible answer.") + " " + self.reason


def advise(position: Position, table: Table, seat: Seat, place: Place) -> Advice:
    answer, real_choice = clearings.sensible(position, seat, place, installed())
    return replace(explained(position, table, seat, place, answer.fields), real_choice=real_choice)


def why_asked(position: Position, table: Table, seat: Seat, place: Place) -> str:
    """For a real choice, which `always sensible` leaves to its player."""
    stone = position.stone_on(place)
    in_turn = (seat, *rivals_of(position, seat))
    close = next((each for each in in_turn if position.players[each].needs == (stone,)), None)
    asked = _("You are asked this time, since much is at stake and no answer is clearly best.")
    if close is None:
        return asked
    facts = {"name": table[close].written, "stone": stone, "place": place_name(place)}
    if close == seat:
        return asked + " " + _("You need only %(stone)s, on %(place)s, to win.", **facts)
    return asked + " " + _("%(name)s needs only %(stone)s, on %(place)s, to win.", **facts)


def explained(
    position: Position, table: Table, seat: Seat, place: Place, home: tuple[Field, ...]
) -> Advice:
    staying = [field for field in position.on_ways(seat, place) if field not in home]
    if not staying:
        return Advice(HOME_ALL, _why_home(position, seat, place))
    reason = _why_stay(position, table, seat, place, staying)
    if not home:
        return Advice(KEEP, reason)
    rest = ngettext(
        "The piece on %(fields)s adds little there, and from the start it can go anywhere.",
        "The pieces on %(fields)s add little there, and from the start they can go anywhere.",
        len(home),
        fields=all_of(home),
    )
    return Advice(Answer(home), f"{reason} {rest}")


def _why_home(position: Position, seat: Seat, place: Place) -> str:
    needs, anywhere = (
        position.players[seat].needs,
        _("From the start, every planet is equally near."),
    )
    if position.stone_on(place) in needs or STONE_OF_PLACE[place] in needs:
        return _("Where you stand, you are little nearer to a touch.") + " " + anywhere
    useless = _(
        "No stone that you need lies on %(place)s or can come there.", place=place_name(place)
    )
    return f"{useless} {anywhere}"


def _why_stay(
    position: Position, table: Table, seat: Seat, cleared: Place, staying: list[Field]
) -> str:
    # A piece on a crossing also serves the place next door.
    served = [cleared, *(p for p in PLACES if p != cleared and board.WAYS[p] & set(staying))]
    needs = position.players[seat].needs
    lying = [(place, stone) for place in served if (stone := position.stone_on(place))]
    for place, stone in lying:
        facts = {"stone": stone, "place": place_name(place)}
        if stone in needs:
            if board.pot(place) in staying:
                return _(
                    "You hold the pot of %(place)s, and need %(stone)s, which lies there.", **facts
                )
            return _("You need %(stone)s, and it lies on %(place)s.", **facts)
        for rival in rivals_of(position, seat):
            if stone in position.players[rival].needs:
                return _(
                    "%(name)s needs %(stone)s, which lies on %(place)s, and you are in the way.",
                    name=table[rival].written,
                    **facts,
                )
    for place in served:
        if STONE_OF_PLACE[place] in needs:
            return _(
                "You need %(stone)s, and a double can bring it to %(place)s.",
                stone=STONE_OF_PLACE[place],
                place=place_name(place),
            )
    return _("A piece that stays here can get in your rivals' way.")
