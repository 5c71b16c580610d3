"""The systemd units, read as far as a test needs to run what they hold."""

import shlex

from tests.deploy import files

FOLDER = files.DEPLOY / "systemd"


def values(unit, key):
    """Each value of `key`, from the unit and from the drop-in that all services share."""
    lines = (FOLDER / unit).read_text().splitlines()
    if unit.endswith(".service"):
        lines += (FOLDER / "pbem-.service.d/common.conf").read_text().splitlines()
    return [line.partition("=")[2] for line in lines if line.startswith(f"{key}=")]


def commands(unit):
    lines = values(unit, "ExecStart")
    return [shlex.split(line.replace("%%", "%").replace("$$", "$")) for line in lines]


def environment(unit, settings):
    return dict(pair.split("=", 1) for pair in values(unit, "Environment")) | files.assigned(
        settings
    )


def wanted():
    """The file of each unit that the target starts; a template comes once for each instance."""
    names = " ".join(values("pbem.target", "Wants")).split()
    return [f"{name.partition('@')[0]}@.service" if "@" in name else name for name in names]
