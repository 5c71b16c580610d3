import plistlib
import shlex
import subprocess
import sys

import pytest

from harness.programs import program
from pbem.setup import autostart

FOLDER = 'Spiele für "uns" 100% $HOME'
COMMAND = [sys.executable, "-P", "-m", "pbem", "serve", "--port", "8080"]


def installed(folder, system):
    assert "--no-autostart" in autostart.install(folder, ["--port", "8080"], system)
    return autostart.file(system)


def test_systemd_reads_the_unit_as_it_is_meant(tmp_path, home, monkeypatch):
    unit = installed(tmp_path / FOLDER, "linux")
    assert (home / ".config/systemd/user/default.target.wants" / unit.name).samefile(unit)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    verify = [program("systemd-analyze"), "--user", "verify", unit]
    checked = subprocess.run(verify, capture_output=True, text=True)
    assert checked.returncode == 0 and unit.name not in checked.stderr, checked.stderr
    monkeypatch.setenv("SYSTEMD_LOG_LEVEL", "debug")  # It then shows what it has understood.
    understood = subprocess.run(verify, capture_output=True, text=True).stdout
    assert f"Environment: PBEM_DATA_DIR={tmp_path / FOLDER}\n" in understood
    assert " ".join(COMMAND) in understood


def test_the_command_to_undo_it_works_where_pbem_is_not_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    command = autostart.install(tmp_path, []).partition("type: ")[2]
    assert autostart.file().exists()
    subprocess.run(shlex.split(command), check=True, cwd=tmp_path)
    assert not autostart.file().exists()


def test_launchd_gets_an_agent(tmp_path):
    agent = plistlib.loads(installed(tmp_path / FOLDER, "darwin").read_bytes())
    assert agent["ProgramArguments"] == COMMAND and agent["RunAtLoad"]
    assert agent["EnvironmentVariables"] == {"PBEM_DATA_DIR": str(tmp_path / FOLDER)}


def test_windows_gets_a_batch_file(tmp_path):
    batch = installed(tmp_path / "für 100%", "win32").read_bytes().decode()
    assert f'set "PBEM_DATA_DIR={tmp_path}/für 100%%"\r\n' in batch and '"--port" "8080"' in batch


@pytest.mark.parametrize("system", ["linux", "darwin", "win32"])
def test_undoing_leaves_no_file(tmp_path, home, system):
    for _twice in range(2):
        installed(tmp_path, system)
    for _twice in range(2):
        autostart.remove(system)
    assert [path for path in home.rglob("*") if not path.is_dir()] == []
