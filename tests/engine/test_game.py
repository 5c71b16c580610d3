import pytest

from harness.positions import loaded_dice, position
from pbem.engine import events, game
from pbem.engine.errors import NotOnWaysError, Untimely, UntimelyError
from pbem.engine.moves import HOME_ALL, KEEP, PASS, Answer, Move, Touch
from pbem.engine.state import Phase, State

PLAIN = (1, 3, 6)
SAM_TO_5_CLEAR_3 = (5, 5, 3)


def passed(before, *rolls):
    """The state after the active player passes and `rolls` follow, with those dice."""
    dice = loaded_dice(*rolls)
    return game.decide(State(before, 0, 1, 1), before.active, PASS, dice).state, dice


def untimely(action):
    with pytest.raises(UntimelyError) as refused:
        action()
    return refused.value.cause


def test_the_highest_sum_begins_and_only_those_tied_roll_again():
    contest = [(9, 1, 2), (1, 1, 2), (1, 9, 2), (1, 1, 3), (2, 4, 3)]
    started = game.start(3, loaded_dice(*contest, (5, 5, 3), (7, 4, 2), PLAIN))
    rolled = [event.seat for event in started.events if isinstance(event, events.Rolled)]
    assert rolled == [0, 1, 2, 0, 2, 2, 2, 2]
    first = started.state.position
    assert (first.active, first.stones, first.roll) == (2, (7, 4, 2), PLAIN)


def test_a_double_moves_a_stone_and_ousts_another():
    state, _ = passed(position(stones=(5, 2, 1)), SAM_TO_5_CLEAR_3, PLAIN)
    assert state.position.stones == (None, 2, 5)
    assert (state.phase, state.waiting_for, state.decision) == (Phase.MOVE, (1,), 2)


def test_doubles_chain_and_clear_even_if_the_stone_lay_there():
    state, _ = passed(position([305], stones=(3, 2, 5)), (2, 9, 2), SAM_TO_5_CLEAR_3)
    assert (state.position.stones, state.clearing.place, state.rolls) == ((3, 2, 5), 3, 2)


def test_only_those_on_the_ways_are_asked_crossings_included():
    state, _ = passed(position([336], [405], [210], [202]), SAM_TO_5_CLEAR_3)
    assert state.waiting_for == (0, 2, 3)


def test_answers_apply_together_and_the_same_player_rolls_again():
    state, dice = passed(position([305, 336, 405], [310, 311]), SAM_TO_5_CLEAR_3, PLAIN)
    half = game.decide(state, 0, HOME_ALL, dice).state
    assert (half.position, half.decision, half.waiting_for) == (state.position, 2, (1,))
    done = game.decide(half, 1, Answer((311,)), dice).state
    assert [player.fields for player in done.position.players] == [(405,), (310,)]
    assert (done.position.active, done.position.roll, done.decision) == (1, PLAIN, 3)


def test_only_own_pieces_on_the_ways_can_be_cleared():
    state, dice = passed(position([305, 405], [310]), SAM_TO_5_CLEAR_3)
    for field in (405, 310):
        with pytest.raises(NotOnWaysError):
            game.decide(state, 0, Answer((field,)), dice)


def test_each_decision_takes_its_own_kind_of_answer_from_those_asked():
    clearing, dice = passed(position([305]), SAM_TO_5_CLEAR_3)
    moving = State(position(), 0)
    assert untimely(lambda: game.decide(clearing, 0, PASS, dice)) is Untimely.ANSWER_EXPECTED
    assert untimely(lambda: game.decide(clearing, 1, KEEP, dice)) is Untimely.NOT_ASKED
    assert untimely(lambda: game.decide(moving, 0, KEEP, dice)) is Untimely.MOVE_EXPECTED


def test_the_third_card_ends_the_game():
    before = State(position([336], cards=["ROL", "SAM"]), 0)
    won = game.decide(before, 0, Move((Touch(3),)), loaded_dice()).state
    assert (won.end, won.waiting_for) == (events.Ended(0, events.Ending.CARDS), ())
    assert untimely(lambda: game.join(won)) is Untimely.GAME_OVER


def test_a_latecomer_sits_last_and_the_open_decision_stays():
    joined = game.join(State(position(active=1), 0, 1, 7)).state
    assert (joined.decision, joined.waiting_for) == (7, (1,))
    assert game.decide(joined, 1, PASS, loaded_dice(PLAIN)).state.waiting_for == (2,)


def test_the_limit_of_six_counts_those_still_playing():
    full = State(position(*[()] * 6), 0)
    assert untimely(lambda: game.join(full)) is Untimely.TABLE_FULL
    after = game.join(game.resign(full, 3, loaded_dice()).state).state
    assert after.position.seats == (0, 1, 2, 4, 5, 6)


def test_resigning_takes_the_pieces_off_and_passes_the_turn_on():
    state = game.resign(State(position([305], [], []), 0, 1, 1), 0, loaded_dice(PLAIN)).state
    assert (state.position.occupants(), state.waiting_for, state.decision) == ({}, (1,), 2)


def test_a_clearing_outlives_its_roller():
    state, dice = passed(position([305], [306], [307]), SAM_TO_5_CLEAR_3, PLAIN)
    state = game.resign(state, 1, dice).state
    assert (state.waiting_for, state.decision) == ((0, 2), 2)
    state = game.decide(game.decide(state, 0, KEEP, dice).state, 2, KEEP, dice).state
    assert (state.phase, state.waiting_for) == (Phase.MOVE, (2,))


def test_a_clearing_ends_when_the_last_one_asked_resigns():
    state, dice = passed(position([305], [], [307]), SAM_TO_5_CLEAR_3, PLAIN)
    state = game.resign(game.decide(state, 0, HOME_ALL, dice).state, 2, dice).state
    assert (state.position.occupants(), state.waiting_for) == ({}, (1,))


def test_the_last_one_left_wins():
    end = game.resign(State(position(), 0), 0, loaded_dice()).state.end
    assert end == events.Ended(1, events.Ending.LAST_LEFT)
