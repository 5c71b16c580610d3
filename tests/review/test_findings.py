"""The pure part. Nothing here depends on the judge's finer choices."""

from dataclasses import replace
from itertools import pairwise

import pytest

from harness.positions import position, random_game
from pbem.engine import events, notation, turn
from pbem.engine.moves import KEEP
from pbem.render.pictures import chances
from pbem.render.sentences import review as words
from pbem.render.table import Sitter
from pbem.search.chances import touching_rolls
from pbem.search.judge import clearings, master
from pbem.search.judge.judging import installed
from pbem.search.review import grading, summary
from pbem.search.review.findings import Choice, Chooser, Findings, Grade, JudgedTurn
from pbem.search.suggestions import suggest
from pbem.services.replay import replays, timeline
from pbem.services.replay.replays import Source
from pbem.services.review import course
from pbem.services.review.telling import Told
from tests.replay.playing import record_of

TABLE = Sitter("Anna", 0), Sitter("Ben", 1)


def graded(before, move):
    best = master.best(before, installed()).line
    return grading.of_move(before, notation.read(move), best, Chooser.PLAYER, installed())


@pytest.fixture(scope="module")
def crowded():
    """Random play, with doubles, clearings, joining and resigning."""
    record = record_of(list(random_game(3, 4, 150)))
    replay = replays.of_record(Source(token="t"), record)
    kinds = {event.kind for event in record.log}
    assert kinds >= {"stone-moved", "cleared", "joined", "resigned"}
    return replay, course.review(list(replay.turns), {}, installed())


def test_chances_add_up_and_belong_to_those_at_the_table(crowded):
    replay, findings = crowded
    for judged in findings.turns:
        for each in judged.before, judged.rolled, judged.after:
            assert sum(each) == pytest.approx(1, abs=1e-3) and len(each) == len(replay.table)
        assert sum(judged.luck) == pytest.approx(0, abs=1e-3)
        playing = replay.turns[judged.number].after.seats
        assert not any(c for seat, c in enumerate(judged.after) if seat not in playing)
        assert all(choice.loss >= 0 for choice in judged.choices)
    assert all(earlier.after == later.before for earlier, later in pairwise(findings.turns[:-1]))


def test_in_a_plain_turn_luck_and_loss_explain_the_whole_change(crowded):
    replay, findings = crowded
    plain = [each for each in findings.turns if len(replay.turns[each.number].log) == 2]
    assert len(plain) > 10
    for each in filter(lambda each: each.move, plain):
        change = each.after[each.seat] - each.before[each.seat]
        assert change == pytest.approx(each.luck[each.seat] - each.move.loss, abs=1e-3)


def test_all_of_it_can_be_told_and_every_contrast_is_exact(crowded):
    replay, findings = crowded
    told, contrasts = Told(replay, findings, 0), 0
    for each in replay.turns:
        assert all(flaw.cost and flaw.better for flaw in told.flaws(each))
        assert not (told.roll(each) or "").startswith(" ")
        if (played := told.played(each)) and (contrast := played.contrast):
            better = turn.play(each.before, played.move.move).position
            assert len(touching_rolls(better, contrast.seat, contrast.place)) == contrast.better
            contrasts += 1
    assert contrasts
    signs = [pin.sign for pin in told.graph().pins]
    assert signs and all(right - left > 6 for left, right in pairwise(signs))
    assert signs[0] >= 0 and signs[-1] <= 100


def test_of_a_long_game_the_last_turns_are_reviewed(monkeypatch):
    monkeypatch.setattr(course, "MOST_TURNS", 3)
    turns = timeline.of(list(enumerate(record_of(list(random_game(0, 2, 30))).log)), "classic-1")
    findings = course.review(turns, {}, installed())
    assert [each.number for each in findings.turns] == [each.number for each in turns[-3:]]
    assert findings.turn(1) is None and chances.plot(findings, []).x(turns[-4].number) == 0


def test_a_win_that_was_passed_up_is_a_mistake_however_good_the_position():
    before = position([336, 335, 337], cards=("ROL", "SAM"))
    choice = graded(before, "pass")
    assert choice.is_mistake and choice.best == 1
    assert words.better(choice, before, TABLE).endswith("and win the game.")
    assert graded(before, "T3").grade is Grade.SOUND


@pytest.mark.parametrize(
    ("played", "best", "grade"),
    [
        (0.50, 0.515, Grade.SOUND),
        (0.08, 0.095, Grade.WEAK),
        (0.50, 0.57, Grade.WEAK),
        (0.50, 0.59, Grade.MISTAKE),
        (0.01, 0.045, Grade.WEAK),
        (0.05, 0.11, Grade.MISTAKE),
    ],
)
def test_only_a_clear_loss_is_a_mistake(played, best, grade):
    assert grading.grade(played, best) is grade


def test_the_first_suggestion_is_never_blamed(crowded, monkeypatch):
    monkeypatch.setattr(grading, "grade", lambda *_chances, **_more: Grade.MISTAKE)
    for each in list(crowded[0].turns)[1:6]:
        assert not graded(each.before, str(suggest(each.before)[0].move)).is_mistake


def test_a_clearing_is_weighed_against_its_best_answer():
    before = position([336, 335], [334], cards=("ROL", "SAM"))
    weighed = clearings.answers(before, 0, 3, installed())
    for answer, chance in weighed:
        given = events.Answered(0, answer.fields)
        choice = grading.of_answer(before, 3, given, Chooser.PLAYER, installed())
        assert choice.loss == pytest.approx(weighed[0].chance - chance, abs=1e-3)
    told = replace(choice, answer=KEEP)
    assert words.better(told, None, TABLE) == "Better: leave the pieces where they stand."


def made_up(*course_of_anna):
    """Each turn as Anna's chance after its roll and after its move. She moves first."""
    turns, before = [], 0.5
    for number, (rolled, after) in enumerate(course_of_anna, 1):
        seat = 1 - number % 2
        best, played = (1 - each if seat else each for each in (rolled, after))
        choice = Choice(seat, Chooser.PLAYER, grading.grade(played, best), played, best)
        pairs = ((each, 1 - each) for each in (before, rolled, after))
        luck = rolled - before, before - rolled
        turns.append(JudgedTurn(number, seat, *pairs, luck, (0, 0), (choice,)))
        before = after
    return Findings(tuple(turns))


def test_the_figures_of_a_game():
    findings = made_up((0.55, 0.55), (0.8, 0.8), (0.9, 0.7), (0.3, 0.3), (0.3, 0.27), (0, 0))
    anna = summary.tally(findings, 0)
    assert (anna.moves, anna.sound, anna.mistakes, anna.puzzles) == (3, 1, 1, (3,))
    assert words.account(anna) == (
        "Sound moves: 1 of your 3. Weaker choices cost you 23 points of winning chance in all."
        " The dice cost you 27 points of winning chance."
    )
    points = [(p.turn.number, bool(p.mistake)) for p in summary.turning_points(findings)]
    assert points == [(2, False), (3, True), (4, False), (6, False)]
    assert [summary.turning_point_of(findings, seat).turn.number for seat in (0, 1)] == [3, 4]
    assert summary.comeback(findings, 1) == pytest.approx(0.6)
    assert summary.gap(findings, 1) == pytest.approx((0.4 + 0.4 + 0.46) / 3)


def test_the_turning_point_is_where_a_player_fell_behind_and_not_the_last_blow():
    findings = made_up((0.55, 0.55), (0.31, 0.31), (0.31, 0.31), (0, 0))
    assert [summary.turning_point_of(findings, seat).turn.number for seat in (0, 1)] == [2, 2]


def test_a_missed_win_is_the_turning_point_and_not_the_roll_that_offered_it():
    findings = made_up((1, 0.9), (0, 0))
    assert summary.turning_points(findings)[0].mistake
    assert summary.turning_point_of(findings, 0).mistake


def test_a_small_mistake_is_not_called_the_turning_point_of_a_game_lost_to_a_roll():
    findings = made_up((0.9, 0.8), (0, 0))
    assert summary.turning_point_of(findings, 0).mistake is None


def test_a_roll_is_told_with_its_odds_and_a_double_with_who_stood_ready():
    before = position([336], roll=(1, 3, 6))
    touch = events.Moved(0, turn.play(before, notation.read("T3")).deeds)
    (judged,) = made_up((0.8, 0.8)).turns
    assert words.roll(judged, [touch], before, 1, TABLE, 1) == (
        "Anna rolled what it took to touch BUK. That comes with about a chance of 1 in 3."
    )
    double = events.StoneMoved(0, before.stone_on(3), None, 3, None)
    assert words.roll(
        replace(judged, doubles=judged.luck), [double, touch], before, 1, TABLE, 1
    ) == ("A double brought BUK to Earth (3), where Anna held the pot. Anna then touched BUK.")


def test_an_answer_to_a_clearing_is_shown_with_the_pieces_that_it_was_about(crowded):
    replay, findings = crowded
    told = Told(replay, findings, None)
    played, answer = next(
        (played, answer)
        for played in list(replay.turns)[1:]
        for cleared in [event for event in played.log if isinstance(event, events.Cleared)][:1]
        for answer in cleared.answers
        if answer.fields
    )
    choice = next(c for c in findings.turn(played.number).choices if c.seat == answer.seat)
    assert f">{answer.fields[0]}<" in told.clearing_picture(choice, played)
