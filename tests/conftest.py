import os

import pytest
from hypothesis import HealthCheck, settings

from pbem.store.database import Database
from tests import stores
from tests.world import World

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgresql_url():
    with stores.postgresql() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """Empty and migrated. A module that needs only one kind overrides this with `sqlite`."""
    if request.param == "sqlite":
        yield request.getfixturevalue("sqlite")
        return
    database = Database(request.getfixturevalue("postgresql_url"))
    with database.engine.begin() as connection:
        connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    database.migrate()
    yield database
    database.engine.dispose()


@pytest.fixture
def sqlite(tmp_path):
    database = Database(tmp_path / "pbem.sqlite")
    database.migrate()
    yield database
    database.engine.dispose()


@pytest.fixture
def world(database, tmp_path):
    return World(database, tmp_path)


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in os.environ:
        if name.startswith("PBEM_") and not name.startswith("PBEM_TEST_"):
            monkeypatch.delenv(name)
