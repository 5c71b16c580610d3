"""A suggestion's idea in one sentence."""

from pbem.engine import board, turn
from pbem.engine.position import Position
from pbem.i18n import N_, _
from pbem.render.places import place_name
from pbem.render.table import Table
from pbem.search.ideas import Idea, Suggestion

_SENTENCES = {
    Idea.WIN: N_("Touch %(stone)s on %(place)s and win the game"),
    Idea.TOUCH: N_("Touch %(stone)s on %(place)s and take its card"),
    Idea.DENY: N_("Touch %(stone)s on %(place)s again, so that %(rival)s cannot"),
    Idea.TAKE_POT: N_("Reach the pot of %(place)s, where %(stone)s lies"),
    Idea.KNOCK_OFF: N_("Knock %(rival)s off the pot of %(place)s"),
    Idea.PUSH_AWAY: N_("Beam a piece of %(rival)s's away from %(stone)s on %(place)s"),
    Idea.APPROACH: N_("Move closer to %(stone)s on %(place)s"),
    Idea.PREPARE: N_("Head for %(place)s, where a double can bring %(stone)s"),
    Idea.GUARD: N_("Guard %(place)s, since %(rival)s still needs %(stone)s"),
    Idea.GET_READY: N_("Open more ways to %(stone)s on %(place)s"),
    Idea.BLOCK: N_("Get in %(rival)s's way to %(stone)s on %(place)s"),
    Idea.REGROUP: N_("Put your pieces where they are of more use"),
    Idea.WAIT: N_("Stay where you are, since no move with this roll helps"),
}
_WAIT_ON_POT = N_("Take the pot of %(place)s, where a double can bring %(stone)s")
_BLOCK_POT = N_("Take the pot of %(place)s, to keep %(stone)s from those who still need it")


def sentence(suggestion: Suggestion, position: Position, table: Table) -> str:
    """Raises `IllegalStepError` if the move no longer fits the position."""
    after = turn.play(position, suggestion.move).position
    place, rival = suggestion.place, suggestion.rival
    text = _SENTENCES[suggestion.idea]
    if suggestion.idea is Idea.PREPARE and place and board.pot(place) in after.mover.fields:
        text = _WAIT_ON_POT
    elif suggestion.idea is Idea.TAKE_POT and suggestion.stone not in position.mover.needs:
        text = _BLOCK_POT
    idea = _(
        text,
        stone=suggestion.stone,
        place=place_name(place) if place else "",
        rival="" if rival is None else table[rival].written,
    )
    return _("%(idea)s, though that risks the game", idea=idea) if suggestion.costly else idea
