"""What a suggested move gains, and what it leaves open."""

from fractions import Fraction
from itertools import islice

from pbem.engine import board, turn
from pbem.engine.board import START, Place
from pbem.engine.position import Position
from pbem.engine.stones import Stone
from pbem.i18n import _, ngettext
from pbem.render.sentences.odds import FAINT, odds
from pbem.render.sentences.situation import Situation
from pbem.search.chances import chance
from pbem.search.ideas import Idea, Suggestion
from pbem.search.threats import Threat, gravest, rivals_of


def outlook(suggestion: Suggestion, before: Situation) -> str:
    if suggestion.idea is Idea.WIN:
        return _("That is your third card, and the game is yours.")
    after = turn.play(before.position, suggestion.move).position
    worst = gravest(after, rivals_of(after, after.active))
    return f"{_gain(suggestion, before, after)} {_left_open(before, worst)}".strip()


def _gain(suggestion: Suggestion, before: Situation, after: Position) -> str:
    """What counts most: a card, a rival stopped, a touch prepared, ground won."""
    if suggestion.idea is Idea.TOUCH:
        needs = after.mover.needs
        if len(needs) == 1:
            return _("You then need only %(stone)s to win.", stone=needs[0])
        return _("You win your first card.")
    place, stone = suggestion.place, suggestion.stone
    if place is None:
        return ""
    hindered = (
        _hindered(threat, chance(after, threat.seat, place), before)
        for threat in before.threats
        if threat.place == place
    )
    gains = list(islice(filter(None, hindered), 1))
    if (
        stone
        and after.stone_on(place) is stone
        and stone in after.mover.needs
        and (own := chance(after, after.active, place)) >= FAINT
    ):
        gains.append(_prepared(stone, own, wins=len(after.mover.needs) == 1))
    if gains:
        return " ".join(gains)
    if suggestion.idea is Idea.DENY:
        return _("%(stone)s goes to the start, out of everybody's reach.", stone=suggestion.stone)
    if suggestion.idea is Idea.PUSH_AWAY:
        return _("That piece has to come back first.")
    if suggestion.idea is Idea.SECURE:
        return _("That makes it harder to knock you off.")
    return "" if suggestion.idea is Idea.BLOCK else _nearness(after, place)


def _hindered(threat: Threat, left: Fraction, before: Situation) -> str | None:
    facts = {"name": before.table[threat.seat].written, "stone": threat.stone}
    if not left:
        return _("%(name)s then cannot touch %(stone)s next turn.", **facts)
    if left < threat.chance and odds(left) != odds(threat.chance):
        return _("That makes %(stone)s harder for %(name)s to reach.", **facts)
    return None


def _prepared(stone: Stone, likelihood: Fraction, *, wins: bool) -> str:
    if wins:
        return _("Next turn you can win with %(odds)s.", odds=odds(likelihood))
    return _("Next turn you can touch %(stone)s with %(odds)s.", stone=stone, odds=odds(likelihood))


def _nearness(after: Position, place: Place) -> str:
    pot = board.pot(place)
    if pot in after.mover.fields:
        if after.stone_on(place):
            return _("Whoever wants that stone must knock you off first.")
        return _("If a stone comes there, you are on its pot already.")
    away = min(board.distances(field)[pot] for field in after.mover.fields or (START,))
    return ngettext(
        "You are then %(num)s field from that pot.",
        "You are then %(num)s fields from that pot.",
        away,
    )


def _left_open(before: Situation, worst: Threat | None) -> str:
    if worst is None:
        return _("No rival can win a card next turn without a double.")
    facts = {"name": before.table[worst.seat].written, "odds": odds(worst.chance)}
    if worst.wins:
        return _("But %(name)s can win the game with %(odds)s!", **facts)
    return _("But %(name)s can touch %(stone)s with %(odds)s.", stone=worst.stone, **facts)
