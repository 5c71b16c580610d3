import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec

import pytest

from harness import programs
from pbem.engine.dice import ROLLS
from pbem.search.judge.judging import Judge, installed
from pbem.training import labels, luck, self_play, untrained
from tests.search.strategies import random_position


@pytest.mark.parametrize("seed", [1, 5])
def test_luck_evens_out_over_all_rolls(seed):
    before = random_position(seed)
    before = replace(
        before, players=tuple(each for each in before.players if not each.out), active=0
    )
    lucks = luck.of_rolls([replace(before, roll=roll) for roll in ROLLS], installed())
    assert abs(lucks).max() > 0.01
    assert lucks.mean(axis=0) == pytest.approx(0, abs=1e-9)


def test_the_labels_of_a_game_lead_to_its_winner():
    judge = Judge(untrained.weights("test"))
    (played,) = self_play.play([([judge] * 3, "test")], judge)
    lesson = labels.label([played], judge)
    assert lesson.layouts == played.layouts[:-1]
    assert lesson.chances.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert played.rollers[-1] == played.winner
    assert lesson.chances[-1, 0] == pytest.approx(1 - played.luck[-1, played.winner])


def test_the_command_learns_the_same_on_any_number_of_processes(tmp_path):
    programs.needs_a_program()
    if not find_spec("torch"):
        programs.missing("PyTorch is not installed")
    results = set()
    for processes in "12":
        weights = tmp_path / f"{processes}.npz"
        options = ["--rounds", "1", "--sets", "1", "--seed", "test", "--processes", processes]
        command = [sys.executable, "-m", "pbem.training", weights, *options]
        match, kept = subprocess.check_output(command, text=True).partition(";")[0].split(", ")
        results.add((match, kept, Judge.read(weights).version))
    ((match, kept, version),) = results
    assert not match.endswith("50.0% ± 0.0%")  # As it would if nothing had been learned.
    before = Judge(untrained.weights("test")).version
    assert kept == ("not kept" if version == before else f"kept as {version}")
