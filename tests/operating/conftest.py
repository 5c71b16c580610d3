import pytest
from click.testing import CliRunner
from sqlalchemy import NullPool, create_engine, make_url, text

from pbem.cli import main, wiring
from pbem.store.database import Database
from tests.world import World


@pytest.fixture
def pbem(world, monkeypatch):
    """Runs a command on the world's site, with its clock, and checks the exit code."""
    monkeypatch.setattr(wiring, "open_site", lambda **_options: (world.site, None))
    monkeypatch.setattr(wiring, "stop_on_signals", lambda: None)

    def run(*arguments, exits=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result.output

    return run


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "site.backup"


@pytest.fixture
def blank(postgresql_url, tmp_path):
    """Makes a world on a database without tables, of the given kind."""
    made = []

    def make(kind):
        where = tmp_path / f"blank{len(made)}.sqlite"
        if kind == "postgresql":
            with create_engine(postgresql_url, poolclass=NullPool).begin() as connection:
                connection.execute(text("DROP SCHEMA IF EXISTS blank CASCADE; CREATE SCHEMA blank"))
            url = make_url(postgresql_url).update_query_dict({"options": "-csearch_path=blank"})
            where = url.render_as_string(hide_password=False)
        made.append(Database(where))
        return World(made[-1], tmp_path)

    yield make
    for database in made:
        if database.engine.name == "postgresql":
            with database.engine.begin() as connection:
                connection.execute(text("DROP SCHEMA blank CASCADE"))
        database.engine.dispose()
