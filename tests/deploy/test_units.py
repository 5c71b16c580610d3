"""The units, as systemd's own analyser sees them."""

import shutil
import subprocess

import pytest

from harness.programs import program
from harness.service import PBEM
from tests.deploy import files, units

NAMES = sorted(path.name for path in units.FOLDER.glob("pbem*.*") if path.is_file())
SERVICES = [name for name in NAMES if name.endswith(".service")]


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(units.FOLDER, tmp_path, dirs_exist_ok=True)
    for name in SERVICES:
        edit(tmp_path / name, "/opt/pbem/bin/pbem", PBEM)
    return tmp_path


def edit(path, old, new):
    path.write_text(files.changed(path.read_text(), old, new))


def analyse(folder, *arguments):
    command = [program("systemd-analyze"), *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def verify(folder):
    return analyse(folder, "verify", "--recursive-errors=no", *NAMES)


def secure(folder, *names):
    """The threshold is an exposure of 2.0 out of 10."""
    return analyse(folder, "security", "--offline=yes", "--threshold=20", *names).returncode == 0


def test_systemd_finds_no_fault(folder):
    result = verify(folder)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert set(units.wanted()) <= set(SERVICES)


def test_systemd_finds_the_faults_of_broken_units(folder):
    edit(folder / "pbem-.service.d/common.conf", "ProtectHome", "ProtectHouse")
    edit(folder / "pbem-backup.timer", "04:00", "25:00")
    result = verify(folder)
    assert result.returncode and "ProtectHouse" in result.stderr and "25:00" in result.stderr


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_is_confined(folder, name):
    assert secure(folder, name)


def test_a_service_without_the_drop_in_is_not(folder):
    shutil.rmtree(folder / "pbem-.service.d")
    assert not secure(folder, "pbem-web.service")
