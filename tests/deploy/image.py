"""The Dockerfile. `python -m tests.deploy.image FOLDER` follows it without Docker, into FOLDER."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.deploy import files

_KNOWN = {"FROM", "WORKDIR", "COPY", "RUN", "USER", "EXPOSE", "ENTRYPOINT", "CMD"}


def instructions():
    lines = [line for line in files.read("Dockerfile").splitlines() if line[:1] not in ("", "#")]
    found = [tuple(line.split(" ", 1)) for line in lines]
    assert {name for name, _ in found} <= _KNOWN, "an instruction that `build` would pass over"
    return found


def last(wanted):
    return [rest for name, rest in instructions() if name == wanted][-1]


def entrypoint():
    return json.loads(last("ENTRYPOINT"))


def sources():
    copies = [rest.split() for name, rest in instructions() if name == "COPY"]
    return [path for words in copies if not words[0].startswith("--from=") for path in words[:-1]]


def build(folder):
    """This machine's Python stands in for the base image. Only what the last stage copies stays."""
    places = {"/opt/pbem": folder / "opt/pbem", "/src": folder / "src"}
    for name, rest in instructions():
        rest = files.mapped(rest, places)
        if name == "WORKDIR":
            work = Path(rest)
            work.mkdir()
        elif name == "RUN":
            subprocess.run(rest, shell=True, cwd=work, check=True)
        elif name == "COPY" and rest.startswith("--from="):
            assert rest.split()[1:] == [str(places["/opt/pbem"])] * 2
            shutil.rmtree(work)
        elif name == "COPY":
            *paths, target = rest.split()
            for path in paths:
                _copy(files.ROOT / path, work / target)


def _copy(source, target):
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        target.mkdir(exist_ok=True)
        shutil.copy(source, target)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
