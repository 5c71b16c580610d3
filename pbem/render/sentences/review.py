"""What a review has found, in words. `reader` is the seat that is called "you"."""

from collections.abc import Sequence

from pbem.engine import board, events
from pbem.engine.moves import Touch
from pbem.engine.position import Position, Seat
from pbem.i18n import N_, _, all_of, ngettext
from pbem.render.places import place_name
from pbem.render.sentences import advice
from pbem.render.sentences.odds import odds, winning_chance
from pbem.render.table import Table
from pbem.search.chances import MOVING_ROLLS, chance
from pbem.search.ideas import Idea
from pbem.search.review.findings import Choice, Chooser, JudgedTurn
from pbem.search.review.summary import Tally

_EVEN_LUCK, _GREAT_LUCK = 0.1, 0.35
_RARE = 0.55

_EXCUSES = {
    Chooser.SUGGESTION: N_("It was the first suggestion, so it counts as sound."),
    Chooser.COMPUTER: N_("The computer chose this, so it does not count."),
    Chooser.ORDER: N_("A standing order chose this, so it does not count."),
    Chooser.CLOCK: N_("The time had run out, so it does not count."),
}


def points(change: float) -> str:
    whole = round(100 * change)
    return f"{whole:+}".replace("-", "\N{MINUS SIGN}") if whole else "0"


def luck(change: float) -> str:
    if abs(change) < _EVEN_LUCK:
        return _("about even")
    if abs(change) < _GREAT_LUCK:
        return _("lucky") if change > 0 else _("unlucky")
    return _("very lucky") if change > 0 else _("very unlucky")


def cost(choice: Choice, table: Table, reader: Seat | None) -> str:
    own = choice.seat == reader and choice.is_own
    if choice.place and own:
        text = N_(
            "Your answer to the clearing of %(place)s left you a chance of %(played)s,"
            " where %(best)s was possible."
        )
    elif choice.place:
        text = N_(
            "The answer to the clearing of %(place)s left %(name)s a chance of %(played)s,"
            " where %(best)s was possible."
        )
    elif own:
        text = N_("Your move left you a chance of %(played)s, where %(best)s was possible.")
    else:
        text = N_("The move left %(name)s a chance of %(played)s, where %(best)s was possible.")
    return _(
        text,
        name=table[choice.seat].written,
        place=place_name(choice.place) if choice.place else "",
        played=winning_chance(choice.played),
        best=winning_chance(choice.best),
    )


def excuse(choice: Choice) -> str:
    return _(_EXCUSES[choice.chooser]) if choice.chooser in _EXCUSES else ""


def better(choice: Choice, before: Position | None, table: Table) -> str:
    """Of a choice that was not sound. `before` is the position of its turn's move."""
    if choice.answer is not None:
        if not (fields := choice.answer.fields):
            return _("Better: leave the pieces where they stand.")
        return ngettext(
            "Better: send home just the piece on %(fields)s.",
            "Better: send home just the pieces on %(fields)s.",
            len(fields),
            fields=all_of(fields),
        )
    assert choice.move and before
    idea = advice.sentence(choice.move, before, table)
    if choice.same_idea and choice.move.idea is not Idea.REGROUP:
        return _("%(idea)s: that was the right idea, but the roll allowed more.", idea=idea)
    return _("Better: %(idea)s.", idea=idea)


def why(choice: Choice, before: Position | None, table: Table, reader: Seat | None) -> str:
    if (contrast := choice.contrast) is None or before is None:
        return ""
    if contrast.seat == reader:
        text = N_(
            "With the better move, your chance to touch %(stone)s next turn"
            " is %(better)s, not %(played)s."
        )
    else:
        text = N_(
            "With the better move, %(name)s's chance to touch %(stone)s next turn"
            " is %(better)s, not %(played)s."
        )
    return _(
        text,
        name=table[contrast.seat].written,
        stone=before.stone_on(contrast.place),
        better=winning_chance(contrast.better / len(MOVING_ROLLS)),
        played=winning_chance(contrast.played / len(MOVING_ROLLS)),
    )


def roll(
    turn: JudgedTurn,
    log: Sequence[events.Event],
    before: Position | None,
    seat: Seat,
    table: Table,
    reader: Seat | None,
) -> str:
    """What the turn's rolls did, as far as it matters most to `seat`."""
    name, own = table[turn.seat].written, turn.seat == reader
    deeds = [deed for event in log if isinstance(event, events.Moved) for deed in event.deeds]
    stones = all_of(deed.stone for deed in deeds if deed.stone)
    if abs(turn.doubles[seat]) > abs(turn.luck[seat] - turn.doubles[seat]):
        moved = [e for e in log if isinstance(e, events.StoneMoved) and e.origin != e.place]
        said = [_double(each, before, table, reader) for each in moved]
        if stones and own:
            said.append(_("You then touched %(stones)s.", stones=stones))
        elif stones:
            said.append(_("%(name)s then touched %(stones)s.", name=name, stones=stones))
        return " ".join(said)
    if turn.luck[turn.seat] < turn.doubles[turn.seat]:
        return _("You had a poor roll.") if own else _("%(name)s had a poor roll.", name=name)
    if not stones:
        return _("You had a good roll.") if own else _("%(name)s had a good roll.", name=name)
    if own:
        said = [_("You rolled what it took to touch %(stones)s.", stones=stones)]
    else:
        said = [_("%(name)s rolled what it took to touch %(stones)s.", name=name, stones=stones)]
    touched = [deed.step.place for deed in deeds if isinstance(deed.step, Touch)]
    if before and len(touched) == 1 and 0 < (share := chance(before, turn.seat, *touched)) < _RARE:
        said.append(_("That comes with about %(odds)s.", odds=odds(share)))
    return " ".join(said)


def _double(
    moved: events.StoneMoved, before: Position | None, table: Table, reader: Seat | None
) -> str:
    facts = {"stone": moved.stone, "place": place_name(moved.place)}
    holder = before.occupants().get(board.pot(moved.place)) if before else None
    if holder is None:
        return _("A double brought %(stone)s to %(place)s.", **facts)
    if holder == reader:
        return _("A double brought %(stone)s to %(place)s, where you held the pot.", **facts)
    name = table[holder].written
    return _(
        "A double brought %(stone)s to %(place)s, where %(name)s held the pot.", name=name, **facts
    )


def swing(seat: Seat, chances: tuple[float, float], table: Table, reader: Seat | None) -> str:
    facts = {"before": winning_chance(chances[0]), "after": winning_chance(chances[1])}
    if seat == reader:
        return _("Your chance went from %(before)s to %(after)s.", **facts)
    name = table[seat].written
    return _("%(name)s's chance went from %(before)s to %(after)s.", name=name, **facts)


def account(tally: Tally) -> str:
    """For the seat's own player."""
    lost, lucky = round(100 * tally.given_away), round(100 * tally.luck)
    sound = _("Sound moves: %(sound)s of your %(moves)s.", sound=tally.sound, moves=tally.moves)
    weaker = ngettext(
        "Weaker choices cost you %(num)s point of winning chance.",
        "Weaker choices cost you %(num)s points of winning chance in all.",
        lost,
    )
    if abs(tally.luck) < _EVEN_LUCK:
        dice = _("The dice were about even.")
    elif lucky > 0:
        dice = _("The dice gave you %(count)s points of winning chance.", count=lucky)
    else:
        dice = _("The dice cost you %(count)s points of winning chance.", count=-lucky)
    return " ".join(filter(None, (sound, weaker if lost else "", dice)))
