"""The releases, installed from this repository's history, to be run beside today's code."""

import subprocess
import sys
from pathlib import Path

COMMITS = {"0.1.0": "046687e5fe2456ff530e46e800555239fd5b8471"}
_ROOT = Path(__file__).parents[1]


def installed(version):
    """The folder of its commands. It lies within .venv, and is kept for the next run."""
    folder = _ROOT / ".venv" / f"release-{version}"
    commands, source = folder / "bin", folder / "source"
    if not (commands / "pbem").exists():
        _unpack(version, source)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        locked = source / "requirements" / "run.txt"
        subprocess.run([commands / "pip", "install", "-q", "-r", locked, source], check=True)
    return commands


def text(version, path):
    """One of its files."""
    return (installed(version).with_name("source") / path).read_text(encoding="utf-8")


def _unpack(version, folder):
    archive = subprocess.run(
        ["git", "archive", COMMITS[version]], cwd=_ROOT, stdout=subprocess.PIPE
    )
    if archive.returncode:
        sys.exit(
            f"Release {version} is installed from commit {COMMITS[version][:8]}, which this"
            " checkout lacks. A shallow clone gets it with `git fetch --unshallow`."
        )
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
