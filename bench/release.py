"""Release 0.1.0, installed from this repository's history, to be measured beside today's code."""

import subprocess
import sys
from functools import cache
from pathlib import Path

COMMIT = "046687e5fe2456ff530e46e800555239fd5b8471"
_ROOT = Path(__file__).parents[1]


@cache
def installed() -> Path:
    """The folder of its commands. It lies within .venv, and is kept for the next run."""
    folder = _ROOT / ".venv" / "release-0.1.0"
    commands, source = folder / "bin", folder / "source"
    if not (commands / "pbem").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        source.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=_ROOT)
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        locked = source / "requirements" / "run.txt"
        subprocess.run([commands / "pip", "install", "-q", "-r", locked, source], check=True)
    return commands
