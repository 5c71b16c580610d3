from dataclasses import replace
from datetime import date, timedelta

import pytest

from pbem.engine import board, notation, position_json, steps, turn
from pbem.engine.board import START
from pbem.engine.errors import Cause, IllegalStepError
from pbem.engine.moves import PASS, Touch, Walk
from pbem.engine.position import Player
from pbem.engine.turn import play
from pbem.search.puzzles import AUTHORS, LESSONS, PUZZLES, WHICH_ROLLS, Aim, daily
from pbem.search.touch import find_touch


def solves(puzzle, move):
    return puzzle.goal.met(puzzle.position, turn.play(puzzle.position, move).position)


def solvable_without(puzzle, rule):
    """Tries every move through the engine, leaving out the steps that use the rule."""
    goal, start = puzzle.goal, puzzle.position
    seen = set()

    def search(before, left):
        if goal.met(start, before):
            return True
        if not left or (before, left) in seen:
            return False
        seen.add((before, left))
        return any(
            search(steps.apply(before, step), left - {die})
            for die in left
            for step in ([Touch(die)] if die in goal.places else steps.legal_steps(before, die))
            if worth_trying(before, step, last=len(left) == 1) and not rule(before, step)
        )

    def worth_trying(before, step, last):
        if isinstance(step, Touch):
            return steps.can_touch(before, step.place)
        if goal.aim is Aim.SEND_HOME:
            return not last or step.beam == START
        return not last or goal.field in (step.landing, step.beam or START)

    return search(start, frozenset(start.roll))


def walk_that(test):
    return lambda before, step: isinstance(step, Walk) and test(before, step)


def jumps(before, step):
    own = set(before.mover.fields)
    rolled = [path for path in steps.routes(step.origin, step.landing) if len(path) in before.roll]
    return all(own.intersection(path[:-1]) for path in rolled)


def on_circle(step):
    return any(step.beam in circle for circle in board.circles_through(step.landing))


beams_own = walk_that(lambda before, step: step.landing in before.mover.fields)
RULES = {
    "enter": walk_that(lambda _, step: step.origin == START),
    "walk": walk_that(lambda _, step: step.origin != START),
    "touch": lambda _, step: isinstance(step, Touch),
    "gate": walk_that(lambda _, step: step.origin == board.gate(4)),
    "crossing": walk_that(lambda _, step: step.origin == 102),
    "jump": walk_that(jumps),
    "blocked": walk_that(lambda _, step: step.landing in (732, 738)),
    "beam-circle": walk_that(lambda _, step: on_circle(step)),
    "beam-home": walk_that(lambda _, step: step.beam == START),
    "beam-neighbour": walk_that(lambda _, step: step.beam and not on_circle(step)),
    "clear-the-way": walk_that(lambda before, step: before.occupant(step.landing) == 1),
    "start-to-pot": beams_own,
    "two-touches": lambda before, step: isinstance(step, Touch) and before.mover.cards,
    "touch-and-return": walk_that(lambda _, step: step.origin == START),
} | dict.fromkeys((puzzle.slug for puzzle in AUTHORS), beams_own)

each_puzzle = pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)


@each_puzzle
def test_the_position_is_possible_and_the_solution_solves_it(puzzle):
    assert position_json.load(position_json.dump(puzzle.position)) == puzzle.position
    assert solves(puzzle, puzzle.solution)
    assert not solves(puzzle, PASS)


@each_puzzle
def test_there_is_no_solution_without_the_rule_that_is_taught(puzzle):
    assert not solvable_without(puzzle, RULES[puzzle.slug])


@pytest.mark.parametrize("slug", ["crossing", "gate", "beam-home", "two-touches"])
def test_that_search_finds_a_solution_when_no_rule_is_left_out(slug):
    assert solvable_without(PUZZLES[slug], lambda before, step: False)


def test_the_rival_is_what_blocks_the_short_way():
    before, short = PUZZLES["blocked"].position, notation.read("734-736 T7")
    assert play(before.with_player(1, Player()), short).position.mover.cards
    with pytest.raises(IllegalStepError) as refusal:
        play(before, short)
    assert refusal.value.fault.cause is Cause.BLOCKED


def test_slugs_are_unique():
    assert len(PUZZLES) == len(LESSONS) + len(AUTHORS)


def test_the_authors_places_and_rolls():
    asked = [(puzzle.goal.places, sorted(puzzle.position.roll)) for puzzle in AUTHORS]
    assert asked == [((1,), [1, 3, 9]), ((2,), [2, 5, 7]), ((3,), [1, 3, 6])]


def test_any_correct_solution_is_accepted_and_an_illegal_one_is_not():
    puzzle = PUZZLES["author-1"]
    assert solves(puzzle, notation.read("S-602x133 133-136 T1"))
    with pytest.raises(IllegalStepError):
        solves(puzzle, notation.read("134-136 T1"))


def test_which_rolls_has_a_proof_for_each_winning_roll():
    assert len(WHICH_ROLLS.position.mover.fields) == 3
    assert tuple(sorted(WHICH_ROLLS.position.roll)) in WHICH_ROLLS.solution
    for numbers, move in WHICH_ROLLS.solution.items():
        assert play(replace(WHICH_ROLLS.position, roll=numbers), move).position.mover.cards


def test_which_rolls_wants_all_of_them_and_no_more():
    winning = [numbers[::-1] for numbers in WHICH_ROLLS.solution]
    assert len(WHICH_ROLLS.solution) == len(winning)
    assert WHICH_ROLLS.solved_by(winning)
    assert not WHICH_ROLLS.solved_by(winning[1:])
    assert not WHICH_ROLLS.solved_by([*winning, (2, 3, 4)])


def test_each_day_has_a_solvable_puzzle_of_its_own():
    days = [date(2027, 1, 1) + timedelta(count) for count in range(100)]
    puzzles = [daily(day) for day in days]
    assert len({puzzle.position for puzzle in puzzles}) == len(days)
    assert daily(days[0]) == puzzles[0]
    for puzzle in puzzles:
        assert position_json.load(position_json.dump(puzzle.position)) == puzzle.position
        assert solves(puzzle, puzzle.solution)
        assert len(find_touch(puzzle.position, *puzzle.goal.places).steps) == 3


@pytest.mark.parametrize("day", [date.min, date(2028, 2, 29), date.max])
def test_a_daily_puzzle_needs_a_beam_of_an_own_piece(day):
    assert not solvable_without(daily(day), beams_own)
