"""A suggestion told to a newcomer: what its dice do, and how that serves the goal."""

from itertools import permutations

from pbem.engine import board, faults, turn
from pbem.engine.board import ON_SMALL_CIRCLE, POTS, START, Field
from pbem.engine.errors import Fault
from pbem.engine.moves import Move, Touch
from pbem.engine.position import Position
from pbem.engine.turn import Deed
from pbem.i18n import N_, _
from pbem.render.places import place_name
from pbem.render.table import Table
from pbem.search.ideas import Idea, Suggestion

_TOUCHES = N_("Move 1 touches %(stone)s at once, and wins you its card.")
_ON_POT = N_(
    "Move 1 takes you to the pot of %(place)s, where %(stone)s lies. If you still stand there when"
    " you roll a %(number)s, its card is yours."
)
_NEARER = N_(
    "Move 1 puts your pieces on the way to the pot of %(place)s, where %(stone)s lies. There, a"
    " %(number)s wins you its card."
)
_AHEAD = N_(
    "Move 1 heads for the pot of %(place)s. No stone lies there yet, but two equal dice can bring"
    " %(stone)s, and then you are there first."
)
_HINDERS = N_("Move 1 holds %(rival)s up on the way to a card, which gains you time.")
_BLOCKS = N_(
    "Move 1 puts you in the way of %(rival)s, who is heading for the pot of %(place)s, where"
    " %(stone)s lies. Nobody may jump your pieces, so that gains you time."
)
_SPREADS = N_("Move 1 places your pieces so that they reach a pot more easily later.")
# By whether a piece enters, and whether it lands on one of its own colour.
_BEAMS = {
    (True, True): N_(
        "With the %(die)s a new piece lands on your own, and beams that one %(where)s."
    ),
    (True, False): N_(
        "With the %(die)s a new piece lands on a rival's, and beams that one %(where)s."
    ),
    (False, True): N_("With the %(die)s you land on your own piece, and beam it %(where)s."),
    (False, False): N_("With the %(die)s you land on a rival's piece, and beam it %(where)s."),
}


def purpose(suggestion: Suggestion, position: Position, table: Table) -> str:
    played = turn.play(position, suggestion.move)
    after, own = played.position, {None, position.active}
    place, rival = suggestion.place, suggestion.rival
    taken = {*after.pots_of(position.active)} - {*position.pots_of(position.active)}
    promising = sorted(each for each in taken if after.stone_on(each) in after.mover.needs)
    if not suggestion.move.steps:
        return ""
    if suggestion.idea in (Idea.WIN, Idea.TOUCH):
        text = _TOUCHES
    elif promising:
        text, place = _ON_POT, place if place in promising else promising[0]
    elif suggestion.idea in (Idea.APPROACH, Idea.GET_READY):
        text = _NEARER
    elif suggestion.idea is Idea.PREPARE:
        text = _AHEAD
    elif suggestion.idea is Idea.BLOCK and {deed.beamed for deed in played.deeds} <= own:
        text = _BLOCKS
    else:
        text = _SPREADS if rival is None else _HINDERS
    return _(
        text,
        stone=(place and after.stone_on(place)) or suggestion.stone,
        place=place_name(place) if place else "",
        number=place,
        rival="" if rival is None else table[rival].written,
    )


def steps(position: Position, move: Move) -> list[str]:
    """One sentence for each."""
    deeds = turn.play(position, move).deeds
    dice = next(d for d in permutations(position.roll, len(deeds)) if _fit(position, move, d))
    return [_step(deed, die, position.active) for deed, die in zip(deeds, dice, strict=True)]


def _fit(position: Position, move: Move, dice: tuple[int, ...]) -> bool:
    so_far = turn.Turn.begin(position)
    for step, die in zip(move.steps, dice, strict=True):
        if isinstance(faults.fitting_dice(so_far.position, step, (die,)), Fault):
            return False
        so_far = so_far.then(step)
    return True


def _step(deed: Deed, die: int, seat: int) -> str:
    step = deed.step
    if isinstance(step, Touch):
        return _("The %(die)s touches %(stone)s.", die=die, stone=deed.stone)
    if step.beam is None and step.origin == START:
        place = place_name(board.place_of(step.landing))
        return _("The %(die)s brings a piece into play, near %(place)s.", die=die, place=place)
    if step.beam is None:
        return _("The %(die)s takes a piece %(where)s.", die=die, where=_where(step.landing))
    text = _BEAMS[step.origin == START, deed.beamed == seat]
    return _(text, die=die, where=_where(step.beam))


def _where(field: Field) -> str:
    if field == START:
        return _("back to the start")
    place = board.place_of(field)
    if field in POTS:
        return _("onto the pot of %(place)s", place=place_name(place))
    if field == board.gate(place):
        return _("onto the gate of %(place)s", place=place_name(place))
    if field in ON_SMALL_CIRCLE:
        return _("into the small circle of %(place)s", place=place_name(place))
    return _("to a field at %(place)s", place=place_name(place))
