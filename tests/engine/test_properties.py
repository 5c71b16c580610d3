from hypothesis import given, settings
from hypothesis import strategies as st

from harness.positions import random_game
from pbem.engine import board, events, notation, steps, turn
from pbem.engine.dice import seeded
from pbem.engine.errors import IllegalStepError
from pbem.engine.moves import Answer, Move, Walk
from pbem.engine.state import Phase
from tests.replaying import replay

SEEDS = st.integers(0, 10**9)
PLAYERS = st.integers(2, 6)


def last_move_position(seed, players):
    states = [progress.state for progress in random_game(seed, players, 30)]
    return [state.position for state in states if state.phase is Phase.MOVE][-1]


@settings(max_examples=25)
@given(SEEDS, PLAYERS)
def test_pieces_are_conserved_and_no_field_holds_two(seed, players):
    for progress in random_game(seed, players, 80):
        position = progress.state.position
        fields = [field for player in position.players for field in player.fields]
        assert len(fields) == len(set(fields)) and set(fields) <= board.FIELDS
        assert all(len(player.fields) <= (0 if player.out else 9) for player in position.players)
        places = [place for place in position.stones if place]
        assert len(places) == len(set(places))


@settings(max_examples=15)
@given(SEEDS, PLAYERS)
def test_every_listed_step_is_accepted_and_moves_only_what_it_says(seed, players):
    before = last_move_position(seed, players)
    for step in (step for die in before.roll for step in steps.legal_steps(before, die)):
        after = turn.play(before, Move((step,))).position
        if isinstance(step, Walk):
            entered, sent_home = step.origin == board.START, step.beam == board.START
            assert len(after.occupants()) == len(before.occupants()) + entered - sent_home
            assert after.occupant(step.landing) == before.active


@settings(max_examples=10)
@given(SEEDS, PLAYERS, st.randoms())
def test_no_other_step_is_accepted_and_the_nearest_one_is_legal(seed, players, rng):
    before = last_move_position(seed, players)
    listed = {step for die in before.roll for step in steps.legal_steps(before, die)}
    for _ in range(30):
        origin = rng.choice(steps.origins(before))
        landing = rng.choice(board.paths(origin, rng.choice(before.roll)))[-1]
        step = Walk(
            origin, landing, rng.choice([None, board.START, *sorted(board.neighbours(landing))])
        )
        try:
            turn.play(before, Move((step,)))
        except IllegalStepError as error:
            assert step not in listed and error.nearest in {*listed, None}
        else:
            assert step in listed


@settings(max_examples=20)
@given(SEEDS, PLAYERS)
def test_notation_round_trips_and_the_log_replays_to_the_same_states(seed, players):
    played = list(random_game(seed, players, 60))
    log = [event for progress in played for event in progress.events]
    assert list(replay(log, seeded(str(seed)))) == played
    choices = [event.move for event in log if isinstance(event, events.Moved)]
    choices += [Answer(event.fields) for event in log if isinstance(event, events.Answered)]
    assert [notation.read(str(choice)) for choice in choices] == choices
