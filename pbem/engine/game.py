"""The course of a game. Each action rolls on until somebody has a decision again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

from pbem.engine import events, turn, verdicts
from pbem.engine.board import RULE_SET, START
from pbem.engine.dice import Dice, Double, as_double
from pbem.engine.errors import NotOnWaysError, Untimely, UntimelyError
from pbem.engine.events import Ending, Event, Purpose
from pbem.engine.moves import Answer, Move
from pbem.engine.position import MAX_PLAYERS, MIN_PLAYERS, Player, Position, Seat
from pbem.engine.state import Clearing, State


@dataclass(frozen=True, slots=True)
class Progress:
    """The state after an action, and all that happened on the way there."""

    state: State
    events: tuple[Event, ...] = ()

    def then(self, state: State, *more: Event) -> "Progress":
        return Progress(state, (*self.events, *more))


def start(
    players: int, dice: Dice, rule_set: str = RULE_SET, *, beginner: Seat | None = None
) -> Progress:
    """Unless a `beginner` is given, the highest roll begins."""
    if players < MIN_PLAYERS:
        raise UntimelyError(Untimely.TOO_FEW_PLAYERS)
    if players > MAX_PLAYERS:
        raise UntimelyError(Untimely.TABLE_FULL)
    if beginner not in (None, *range(players)):
        raise UntimelyError(Untimely.NOT_PLAYING)
    started = events.Started(players, beginner=beginner)
    numbers = count(1)
    rolls: list[events.Rolled] = []

    tied = list(range(players)) if beginner is None else [beginner]
    while len(tied) > 1:
        contest = [events.Rolled(seat, dice(next(numbers)), Purpose.BEGINNER) for seat in tied]
        rolls += contest
        highest = max(sum(rolled.roll) for rolled in contest)
        tied = [rolled.seat for rolled in contest if sum(rolled.roll) == highest]
    beginner = tied[0]

    while not rolls or rolls[-1].purpose is Purpose.BEGINNER or as_double(rolls[-1].roll):
        rolls.append(events.Rolled(beginner, dice(next(numbers)), Purpose.STONES))
    places = rolls[-1].roll

    state = State(Position((Player(),) * players, places, beginner, places, rule_set), len(rolls))
    opening = Progress(state, (started,))
    opening = opening.then(state, *rolls, events.StonesPlaced(beginner, places))
    return _begin_turn(opening, beginner, dice)


def decide(state: State, seat: Seat, choice: Move | Answer, dice: Dice) -> Progress:
    """Play the move, or give the answer to a clearing, that the game waits for from `seat`."""
    _require_running(state)
    if seat not in state.waiting_for:
        raise UntimelyError(Untimely.NOT_ASKED)
    if clearing := state.clearing:
        answered = events.Answered(seat, sent_home(state, seat, choice))
        clearing = _without(clearing, seat)
        clearing = replace(clearing, answers=(*clearing.answers, answered))
        return _await_clearing(Progress(state, (answered,)), clearing, dice)

    played = try_move(state, choice)
    moved = events.Moved(seat, played.deeds)
    progress = Progress(replace(state, position=played.position), (moved,))
    if played.position.mover.has_won:
        return _end(progress, events.Ended(seat, Ending.CARDS))
    return _begin_turn(progress, played.position.seat_after(seat), dice)


def try_move(state: State, choice: Move | Answer) -> turn.Turn:
    """What a move would do. Nothing is rolled, so this is safe to show beforehand."""
    if not isinstance(choice, Move):
        raise UntimelyError(Untimely.MOVE_EXPECTED)
    return turn.play(state.position, choice)


def sent_home(state: State, seat: Seat, choice: Move | Answer) -> tuple[int, ...]:
    """The pieces that an answer to the open clearing would send home."""
    assert state.clearing
    if not isinstance(choice, Answer):
        raise UntimelyError(Untimely.ANSWER_EXPECTED)
    allowed = state.position.on_ways(seat, state.clearing.place)
    for field in choice.fields:
        if field not in allowed:
            raise NotOnWaysError(field, state.clearing.place, allowed)
    return allowed if choice.everything else choice.fields


def cleared(position: Position, answers: Iterable[events.Answered]) -> Position:
    for answer in answers:
        for field in answer.fields:
            player = position.players[answer.seat].moved(field, START)
            position = position.with_player(answer.seat, player)
    return position


def join(state: State) -> Progress:
    _require_running(state)
    position = state.position
    if len(position.seats) >= MAX_PLAYERS:
        raise UntimelyError(Untimely.TABLE_FULL)
    larger = replace(position, players=(*position.players, Player()))
    return Progress(replace(state, position=larger), (events.Joined(len(position.players)),))


def resign(state: State, seat: Seat, dice: Dice) -> Progress:
    _require_running(state)
    if seat not in state.position.seats:
        raise UntimelyError(Untimely.NOT_PLAYING)
    gone = replace(state.position.players[seat], fields=(), out=True)
    position = state.position.with_player(seat, gone)
    progress = Progress(replace(state, position=position), (events.Resigned(seat),))
    if len(position.seats) == 1:
        return _end(progress, events.Ended(position.seats[0], Ending.LAST_LEFT))
    if state.clearing:
        return _await_clearing(progress, _without(state.clearing, seat), dice)
    if seat == position.active:
        return _begin_turn(progress, position.seat_after(seat), dice)
    return progress


def close(state: State) -> Progress:
    """End a game without a winner."""
    _require_running(state)
    return _end(Progress(state), events.Ended(None, Ending.CLOSED))


def call(state: State, chances: tuple[int, ...]) -> Progress:
    """End a game by the judge's `chances`, which are by seat and in whole percent."""
    _require_running(state)
    if not verdicts.are_possible(chances, state.position):
        raise ValueError(f"{chances} are not the chances of this table in percent.")
    leaders = verdicts.leaders(chances)
    winner, sharers = (leaders[0], ()) if len(leaders) == 1 else (None, leaders)
    ended = events.Ended(winner, Ending.CALLED, chances=chances, sharers=sharers)
    return _end(Progress(state), ended)


def _require_running(state: State) -> None:
    if state.end:
        raise UntimelyError(Untimely.GAME_OVER)


def _end(progress: Progress, ended: events.Ended) -> Progress:
    return progress.then(replace(progress.state, clearing=None, end=ended), ended)


def _begin_turn(progress: Progress, seat: Seat, dice: Dice) -> Progress:
    state = progress.state
    position = replace(state.position, active=seat)
    return _roll(progress.then(replace(state, position=position, turn=state.turn + 1)), dice)


def _roll(progress: Progress, dice: Dice) -> Progress:
    """Roll until there is a move to make, or a clearing that concerns somebody."""
    while True:
        state = progress.state
        roll = dice(state.rolls + 1)
        state = replace(state, position=replace(state.position, roll=roll), rolls=state.rolls + 1)
        progress = progress.then(state, events.Rolled(state.position.active, roll, Purpose.TURN))
        double = as_double(roll)
        if double:
            progress = _move_stone(progress, double)
        if not double or progress.state.clearing:
            return progress.then(replace(progress.state, decision=state.decision + 1))


def _move_stone(progress: Progress, double: Double) -> Progress:
    before = progress.state.position
    lying = before.stone_on(double.place)
    ousted = None if lying is double.stone else lying
    asked = tuple(seat for seat in before.seats if before.on_ways(seat, double.clearing))
    state = replace(
        progress.state,
        position=before.with_stone(double.stone, double.place),
        clearing=Clearing(double.clearing, asked) if asked else None,
    )
    origin = before.place_of(double.stone)
    moved = events.StoneMoved(before.active, double.stone, origin, double.place, ousted)
    return progress.then(state, moved)


def _without(clearing: Clearing, seat: Seat) -> Clearing:
    return Clearing(
        clearing.place,
        tuple(other for other in clearing.waiting_for if other != seat),
        tuple(answer for answer in clearing.answers if answer.seat != seat),
    )


def _await_clearing(progress: Progress, clearing: Clearing, dice: Dice) -> Progress:
    """Keep waiting, or apply all answers together and let the roller roll again."""
    state = progress.state
    if clearing.waiting_for:
        return progress.then(replace(state, clearing=clearing))
    answers = tuple(sorted(clearing.answers, key=lambda answer: answer.seat))
    position = cleared(state.position, answers)
    state = replace(state, position=position, clearing=None)
    progress = progress.then(state, events.Cleared(clearing.place, answers))
    if position.mover.out:
        return _begin_turn(progress, position.seat_after(position.active), dice)
    return _roll(progress, dice)
