"""A suggestion's idea in one sentence."""

from pbem.engine import board, turn
from pbem.engine.position import Position
from pbem.i18n import N_, _, all_of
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
    Idea.SECURE: N_("Strengthen your hold on the pot of %(place)s"),
    Idea.GET_READY: N_("Open more ways to %(stone)s on %(place)s"),
    Idea.BLOCK: N_("Get in %(rival)s's way to %(stone)s on %(place)s"),
    Idea.REGROUP: N_("Put your pieces where they are of more use"),
    Idea.WAIT: N_("Pass, since we found no move with this roll that helps"),
}
_WAIT_ON_POT = N_("Take the pot of %(place)s, where a double can bring %(stone)s")
_BLOCK_POT = N_("Take the pot of %(place)s, to keep %(stone)s from those who still need it")
_PUSH_EARLY = N_("Beam a piece of %(rival)s's away from %(place)s, where %(stone)s can come")
_TOUCH_TWO = N_("Touch %(stones)s, and take both cards")
_ENTER = N_("Bring more pieces into play")


def sentence(suggestion: Suggestion, position: Position, table: Table) -> str:
    """Raises `IllegalStepError` if the move no longer fits the position."""
    after = turn.play(position, suggestion.move).position
    place, rival = suggestion.place, suggestion.rival
    won = [stone for stone in position.mover.needs if stone not in after.mover.needs]
    text = _SENTENCES[suggestion.idea]
    if suggestion.idea is Idea.PREPARE and place and board.pot(place) in after.mover.fields:
        text = _WAIT_ON_POT
    elif suggestion.idea is Idea.TAKE_POT and suggestion.stone not in position.mover.needs:
        text = _BLOCK_POT
    elif suggestion.idea is Idea.PUSH_AWAY and place not in position.stones:
        text = _PUSH_EARLY
    elif suggestion.idea is Idea.TOUCH and len(won) > 1:
        text = _TOUCH_TWO
    elif (
        suggestion.idea is Idea.REGROUP and len(after.mover.fields) > len(position.mover.fields) + 1
    ):
        text = _ENTER
    idea = _(
        text,
        stone=suggestion.stone,
        stones=all_of(won) if text is _TOUCH_TWO else "",
        place=place_name(place) if place else "",
        rival="" if rival is None else table[rival].written,
    )
    return _("%(idea)s, though that risks the game", idea=idea) if suggestion.costly else idea
