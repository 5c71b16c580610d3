"""Each rule in one sentence, and which of them a position, a move or a story brings up."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from pbem.engine import board, events
from pbem.engine.board import ON_SMALL_CIRCLE, START
from pbem.engine.moves import Touch
from pbem.engine.position import Position
from pbem.engine.turn import Deed
from pbem.i18n import N_, _


class Rule(StrEnum):
    """The values are stored."""

    ENTERING = "entering"
    WALKING = "walking"
    BLOCKING = "blocking"
    BEAMING = "beaming"
    NEIGHBOUR = "neighbour"
    KNOCKING = "knocking"
    POT = "pot"
    TOUCHING = "touching"
    DOUBLE = "double"
    OUSTING = "ousting"
    CLEARING = "clearing"
    WAIVING = "waiving"


_SENTENCES = {
    Rule.ENTERING: N_(
        "Entering: any die brings one of your nine pieces from the start, in the middle, that many"
        " fields onto the board."
    ),
    Rule.WALKING: N_(
        "Walking: a die takes a piece exactly that many fields along one circle, in either"
        " direction."
    ),
    Rule.BLOCKING: N_("Blocking: you may jump your own pieces, but never those of other players."),
    Rule.BEAMING: N_(
        "Beaming: if you land exactly on a piece, even your own, you put it on any free field of"
        " that circle."
    ),
    Rule.NEIGHBOUR: N_(
        "Beaming afar: a piece that is landed on may also be put next to another of its colour,"
        " anywhere on the board."
    ),
    Rule.KNOCKING: N_(
        "Knocking off: a piece that is landed on in a small circle, even on the pot, may be sent"
        " back to the start."
    ),
    Rule.POT: N_(
        "Gate and pot: a planet's small circle begins at its gate, and six fields on lies the pot,"
        " from which a stone is touched."
    ),
    Rule.TOUCHING: N_(
        "Touching: from the pot, a die with the planet's number wins the card of the stone there,"
        " and stone and piece go to the start."
    ),
    Rule.DOUBLE: N_(
        "A double: two 3s, say, send a stone to planet 3, the one in the colour of the remaining"
        " die. Then the player rolls again."
    ),
    Rule.OUSTING: N_(
        "One stone to a planet: a stone that arrives sends the other to the start, until a double"
        " brings that back."
    ),
    Rule.CLEARING: N_(
        "Clearing: after a double, the remaining die's number names a planet. Everybody may take"
        " their pieces there back to the start, or leave them."
    ),
    Rule.WAIVING: N_("Waiving: you need not use every die, and may even pass."),
}


def sentence(rule: Rule) -> str:
    return _(_SENTENCES[rule])


def in_move(deeds: Sequence[Deed]) -> list[Rule]:
    """What decides games comes first."""
    found = {rule for deed in deeds for rule in _in_step(deed)}
    first = Rule.TOUCHING, Rule.KNOCKING, Rule.BEAMING, Rule.NEIGHBOUR
    ordered = [rule for rule in dict.fromkeys((*first, *Rule)) if rule in found]
    is_cut_short = len(deeds) < 3 and Rule.TOUCHING not in found
    return ordered + [Rule.WAIVING] * is_cut_short


def in_story(happened: Iterable[events.Event]) -> Iterator[Rule]:
    for event in happened:
        match event:
            case events.StoneMoved():
                yield from [Rule.DOUBLE] + [Rule.OUSTING] * bool(event.ousted)
            case events.Cleared() if any(answer.fields for answer in event.answers):
                yield Rule.CLEARING
            case events.Moved():
                yield from in_move(event.deeds)


def in_position(position: Position) -> Iterator[Rule]:
    """For the player who is to move, with or without suggestions."""
    mover = position.mover
    if any(position.stone_on(place) for place in position.pots_of(position.active)):
        yield Rule.TOUCHING
    if mover.in_start:
        yield Rule.ENTERING
    if mover.fields:
        yield Rule.WALKING
    walks = (position.board.paths(f, die) for f in (START, *mover.fields) for die in position.roll)
    passed = {field for paths in walks for path in paths for field in path[:-1]}
    if {position.occupant(field) for field in passed} - {None, position.active}:
        yield Rule.BLOCKING


def _in_step(deed: Deed) -> Iterator[Rule]:
    step = deed.step
    if isinstance(step, Touch):
        yield Rule.TOUCHING
        return
    yield Rule.ENTERING if step.origin == START else Rule.WALKING
    if step.landing in ON_SMALL_CIRCLE:
        yield Rule.POT
    if step.beam is not None:
        yield Rule.BEAMING
    if step.beam == START:
        yield Rule.KNOCKING
    elif step.beam and not any(step.beam in c for c in board.circles_through(step.landing)):
        yield Rule.NEIGHBOUR
