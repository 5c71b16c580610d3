"""Plays a sheet's entries by the rules, and stops at the first that the rules do not give."""

from collections import deque
from collections.abc import Sequence

from pbem.engine import events, game, notation, verdicts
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
            progress = _apply(state, line, entry, dice) if state else _start(lines, dice, rule_set)
        except RuleError as error:
            text = _("“%(entry)s” is against the rules.", entry=entry)
            raise RecordError(text, line, error) from None
        if progress is None:
            raise RecordError(_misplaced(state, entry), line)
        state = progress.state
        log += (event for event in progress.events if not isinstance(event, events.Answered))
        # The first is the action itself; the others are the rolls and the end that it causes.
        due.extend([each for event in progress.events for each in entries.all_of_event(event)][1:])
    if due:
        text = _("The record stops here, but “%(entry)s” must follow.", entry=due[0])
        raise RecordError(text, lines[-1][0])
    return tuple(log)


def _start(lines: Lines, dice: Dice, rule_set: str) -> game.Progress | None:
    match [entry for _line, entry in lines[:2]]:
        case [Entry(value=int(players)), Entry(int(seat), Act.BEGINS)] if seat < players:
            return game.start(players, dice, rule_set, beginner=seat)
        case [Entry(value=int(players)), *_rest]:
            return game.start(players, dice, rule_set)
    return None


def _apply(state: State, line: int, entry: Entry, dice: Dice) -> game.Progress | None:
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
        case Entry(_, Act.CALLED, tuple(chances)) if not state.end:
            if verdicts.are_possible(chances, state.position):
                return game.call(state, chances)
            text = _(
                "“%(entry)s” must give one chance for each seat, 100 in all,"
                " and 0 for whoever has resigned.",
                entry=entry,
            )
            raise RecordError(text, line)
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
    rolls = [
        (line, entry.value)
        for line, entry in lines
        if entry.act is Act.ROLLS and isinstance(entry.value, tuple)
    ]

    def roll(number: int) -> Roll:
        if number > len(rolls):
            raise RecordError(_("The record stops here, but a roll is missing."), lines[-1][0])
        line, numbers = rolls[number - 1]
        if numbers not in ROLLS:
            shown = " ".join(map(str, numbers))
            raise RecordError(_("The dice cannot show %(roll)s.", roll=shown), line)
        blue, red, black = numbers
        return blue, red, black

    return roll
