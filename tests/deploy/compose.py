"""The compose file, as Compose itself understands it. That needs no Docker engine."""

import json
import os
import shutil
import subprocess
from functools import cache

from harness.programs import missing, program
from tests.deploy import files


def config(folder, settings, text=None):
    (folder / "compose.yaml").write_text(text or files.read("compose.yaml"))
    (folder / ".env").write_text(settings)
    return subprocess.run(
        [*_command(), "--profile", "*", "config", "--format", "json"],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "HOME": os.environ["HOME"]},
        capture_output=True,
        text=True,
    )


def project(folder, settings):
    result = config(folder, settings)
    assert (result.returncode, result.stderr) == (0, "")
    # The output is a compose file again, in which $ is doubled.
    return json.loads(result.stdout.replace("$$", "$"))


@cache
def _command():
    plugin = ["docker", "compose"]
    if shutil.which("docker") and _version(plugin):
        return plugin
    alone = [program("docker-compose")]
    if _version(alone).startswith("1."):
        missing("Docker Compose 2 or newer is not installed")
    return alone


def _version(command):
    return subprocess.run([*command, "version", "--short"], capture_output=True, text=True).stdout
