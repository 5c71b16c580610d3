"""Plays a sheet's entries by the rules, and stops at the first that the rules do not give."""

from collections import deque
from collections.abc import Sequence

from pbem.engine import events, game, notation
from pbem.engine.board import RULE_SET
from pbem.engine.dice import ROLLS, Dice, Roll, seeded
from pbem.engine.errors import RuleError
from pbem.engine.state import State
from pbem.i18n import _
from pbem.records import entries
from pbem.records.entries import Act, Entry
from pbem.records.errors import RecordError

Lines = Sequence[tuple[int, Entry]]


def replay(lines: Lines, seed: str | None, rule_set: str = RULE_SET) -> tuple[events.Event, ...]:
    """The public log. Without a seed, the rolls have to be taken as they are written."""
    dice = _as_written(lines) if seed is None else seeded(seed)
    state: State | None = None
    log: list[events.Event] = []
    due: deque[Entry] = deque()
    for line, entry in lines:
        if due:
            _compare(line, entry, due.popleft())
            continue
        try:
            progress = _apply(state, entry, dice, rule_set)
        except RuleError as error:
            text = _("“%(entry)s” is against the rules.", entry=entry)
            raise RecordError(text, line, error) from None
        if progress is None:
            raise RecordError(_misplaced(state, entry), line)
        state = progress.state
        log += (event for event in progress.events if not isinstance(event, events.Answered))
        # The first is the action itself; the others are the rolls and the end that it causes.
        due.extend(filter(None, map(entries.of_event, progress.events[1:])))
    if due:
        text = _("The record stops here, but “%(entry)s” must follow.", entry=due[0])
        raise RecordError(text, lines[-1][0])
    return tuple(log)


def _apply(state: State | None, entry: Entry, dice: Dice, rule_set: str) -> game.Progress | None:
    if state is None:
        return game.start(entry.value, dice, rule_set) if isinstance(entry.value, int) else None
    match entry:
        case Entry(int(seat), Act.MOVES | Act.ANSWERS as act, str(written)):
            if state.end or (act is Act.ANSWERS) == bool(state.clearing):
                return game.decide(state, seat, notation.read(written, state.position.board), dice)
        case Entry(seat, Act.JOINS) if seat == len(state.position.players):
            return game.join(state)
        case Entry(int(seat), Act.RESIGNS):
            return game.resign(state, seat, dice)
        case Entry(act=Act.CLOSED):
            return game.close(state)
    return None


def _misplaced(state: State | None, entry: Entry) -> str:
    if state is None:
        return _("A game begins with a line like “start 2”, not with “%(entry)s”.", entry=entry)
    if state.end:
        return _("“%(entry)s” comes after the end of the game.", entry=entry)
    act = Act.ANSWERS if state.clearing else Act.MOVES
    awaited = Entry(state.waiting_for[0], act, "…")
    return _differs(entry, awaited)


def _compare(line: int, written: Entry, true: Entry) -> None:
    if written == true:
        return
    if (written.seat, written.act) == (true.seat, Act.ROLLS) and true.act is Act.ROLLS:
        text = _(
            "The record says “%(entry)s”, but the seed gives “%(true)s”.", entry=written, true=true
        )
        raise RecordError(text, line)
    raise RecordError(_differs(written, true), line)


def _differs(written: Entry, true: Entry) -> str:
    return _("The record says “%(entry)s” where “%(true)s” is due.", entry=written, true=true)


def _as_written(lines: Lines) -> Dice:
    rolls = [(line, entry.value) for line, entry in lines if isinstance(entry.value, tuple)]

    def roll(number: int) -> Roll:
        if number > len(rolls):
            raise RecordError(_("The record stops here, but a roll is missing."), lines[-1][0])
        line, numbers = rolls[number - 1]
        if numbers not in ROLLS:
            shown = " ".join(map(str, numbers))
            raise RecordError(_("The dice cannot show %(roll)s.", roll=shown), line)
        return numbers

    return roll
