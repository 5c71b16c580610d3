from itertools import pairwise

import pytest

from harness.positions import position, random_game
from pbem.engine import events, game, notation, turn
from pbem.engine.events import Ending
from pbem.render.pictures.race import HighlightKind
from pbem.render.table import Sitter
from pbem.services.replay import highlights, replays, timeline
from pbem.services.replay.chronicles import Chronicle
from pbem.services.replay.replays import Replay, Source
from pbem.services.replay.timeline import Turn
from tests.replay.playing import record_of


@pytest.mark.parametrize("seed", range(4))
def test_the_public_log_gives_the_engines_turns_and_positions(seed):
    progresses = list(random_game(seed, 2 + seed, 120))
    record = record_of(progresses)
    turns = timeline.of(list(enumerate(record.log)), record.rule_set)

    last = progresses[-1].state
    assert (turns[-1].number, turns[-1].after) == (last.turn, last.position)
    assert tuple(event for each in turns for event in each.log) == record.log
    for earlier, later in pairwise(progresses):
        if isinstance(moved := later.events[0], events.Moved):
            found = turns[earlier.state.turn]
            assert (found.before, found.moved) == (earlier.state.position, moved)
            assert found.after == game.try_move(earlier.state, moved.move).position


def test_a_lane_runs_from_joining_to_resigning_and_every_turn_can_be_shown():
    record = record_of(list(random_game(3, 4, 150)))
    replay = replays.of_record(Source(token="t"), record)
    chart = highlights.of(replay).chart
    seen = set()
    for each in replay.turns:
        for event in each.log:
            if isinstance(event, events.Joined | events.Resigned):
                lane = chart.lanes[event.seat]
                edge = lane.begin if event.kind == "joined" else lane.end
                assert edge == chart.x(each.number)
                assert replay.playback(each).frames
                seen.add(event.kind)
    assert seen == {"joined", "resigned"}


def one_turn(before, move):
    played = turn.play(before, notation.read(move))
    moved = events.Moved(before.active, played.deeds)
    log = moved, events.Ended(None, Ending.CLOSED)
    turns = Turn(0, (), (), None, before), Turn(1, (), log, before, played.position)
    return Replay(Source(1), "", (Sitter("Anna", 0), Sitter("Ben", 1)), Chronicle.of(turns), True)


def test_the_race_marks_cards_and_knocks_in_the_lanes_of_those_concerned():
    before = position([335], [336])

    def marks(before):
        lanes = highlights.of(one_turn(before, "335-336xS T3")).chart.lanes
        return [[mark.highlight.kind for mark in lane.marks] for lane in lanes]

    assert marks(before) == [[HighlightKind.CARD], [HighlightKind.KNOCK]]
    assert marks(position([335], [336], cards=("BUK",))) == [
        [HighlightKind.AGAIN],
        [HighlightKind.KNOCK],
    ]
    assert marks(position([335, 336])) == [[HighlightKind.CARD], []]
