"""The check for unpressed buttons, on a suite of one test that claims to have pressed some."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests import buttons

CONFTEST = "from tests.conftest import pytest_addoption, pytest_configure"
TEST = """
from tests import buttons
def test_pressing():
    buttons.pressed.update(list(buttons.places(scripted=False))[{left_out}:])
"""


@pytest.mark.parametrize(
    ("left_out", "arguments", "fails"),
    [(1, ["-n", "1"], True), (0, ["-n", "1"], False), (1, ["-k", "pressing"], False)],
)
def test_a_whole_run_fails_for_a_button_that_was_left_out(tmp_path, left_out, arguments, fails):
    (tmp_path / "pytest.ini").touch()
    (tmp_path / "conftest.py").write_text(CONFTEST)
    (tmp_path / "test_one.py").write_text(TEST.format(left_out=left_out))
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *arguments],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    first = next(iter(buttons.places(scripted=False)))
    assert "1 passed" in run.stdout
    assert (run.returncode, f"templates/web/{first}:" in run.stdout) == (fails, fails)
