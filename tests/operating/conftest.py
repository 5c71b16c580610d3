import pytest
from click.testing import CliRunner

from pbem.cli import main, wiring
from pbem.cli.wiring import process


@pytest.fixture
def pbem(world, monkeypatch):
    """Runs a command on the world's site, with its clock, and checks the exit code."""
    monkeypatch.setattr(wiring, "open_site", lambda **_options: world.site)
    monkeypatch.setattr(process, "stop_on_signals", lambda: None)

    def run(*arguments, exits=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result.output

    return run


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "site.backup"
