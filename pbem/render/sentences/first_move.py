"""A suggestion told to a newcomer: what its dice do, and how that serves the goal."""

from collections.abc import Sequence
from itertools import permutations

from pbem.engine import board, faults, turn
from pbem.engine.board import ON_SMALL_CIRCLE, POTS, START, Field
from pbem.engine.errors import Fault
from pbem.engine.moves import Move, Touch
from pbem.engine.position import Position
from pbem.engine.turn import Deed
from pbem.i18n import N_, _, ngettext
from pbem.render.places import place_name
from pbem.render.table import Table
from pbem.search.chances import chance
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
_STEPS = (
    N_("Step %(number)s, blue die: %(deed)s"),
    N_("Step %(number)s, red die: %(deed)s"),
    N_("Step %(number)s, black die: %(deed)s"),
)
# By whether a piece enters, and whether it lands on one of its own colour.
_BEAMS = {
    (True, True): N_("A new piece goes %(far)s, lands on your own and beams that one %(where)s."),
    (True, False): N_("A new piece goes %(far)s, lands on a rival's and beams that one %(where)s."),
    (False, True): N_("A piece goes %(far)s, lands on your own and beams that one %(where)s."),
    (False, False): N_("A piece goes %(far)s, lands on a rival's and beams that one %(where)s."),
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


def steps(suggestion: Suggestion, position: Position, table: Table) -> list[str]:
    """What each does, and what it is good for."""
    move, told = suggestion.move, []
    deeds = turn.play(position, move).deeds
    dice = next(d for d in permutations(position.roll, len(deeds)) if _fit(position, move, d))
    before = position
    for number, (deed, die) in enumerate(zip(deeds, dice, strict=True), 1):
        after = turn.play(position, Move(move.steps[:number])).position
        use = _hindrance(suggestion, before, after, table) or _use(deed, deeds[number:], after)
        text = f"{_step(deed, die, position.active)} {use}".strip()
        told.append(_(_STEPS[position.roll.index(die)], number=number, deed=text))
        before = after
    return told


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
        return _("With the %(die)s you touch %(stone)s.", die=die, stone=deed.stone)
    far = ngettext("%(num)s field", "%(num)s fields", die)
    if step.beam is not None:
        return _(
            _BEAMS[step.origin == START, deed.beamed == seat], far=far, where=_where(step.beam)
        )
    if step.origin == START:
        return _("A new piece goes %(far)s, %(where)s.", far=far, where=_where(step.landing))
    return _("A piece goes %(far)s, %(where)s.", far=far, where=_where(step.landing))


def _hindrance(suggestion: Suggestion, before: Position, after: Position, table: Table) -> str:
    rival, place = suggestion.rival, suggestion.place
    if rival is None or place is None or not (stone := after.stone_on(place)):
        return ""
    if chance(after, rival, place) >= chance(before, rival, place):
        return ""
    name = table[rival].written
    return _("That makes %(stone)s harder for %(name)s to reach.", stone=stone, name=name)


def _use(deed: Deed, later: Sequence[Deed], after: Position) -> str:
    """Nothing where the step speaks for itself, or where the next one says it."""
    step = deed.step
    if isinstance(step, Touch) or deed.beamed not in (None, after.active) or step.beam == START:
        return ""
    # Of the piece that the sentence has named last.
    origin, goal = (step.origin, step.landing) if step.beam is None else (step.landing, step.beam)
    walks = [each.step for each in later if not isinstance(each.step, Touch)]
    if any(goal == walk.origin for walk in walks):
        return ""
    if any(goal == walk.landing for walk in walks):
        return _("It waits there to be beamed.")
    place = board.place_of(goal)
    stone, pot = after.stone_on(place), board.pot(place)
    if stone is None:
        return _("It is ready in case a stone comes there.")
    if stone in after.mover.needs and goal == pot:
        return _("From there it can touch %(stone)s.", stone=stone)
    is_nearer = board.distances(goal)[pot] < board.distances(origin)[pot]
    if stone in after.mover.needs and is_nearer:
        return _("That brings it closer to %(stone)s.", stone=stone)
    return ""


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
    return _("into the large circle of %(place)s", place=place_name(place))
