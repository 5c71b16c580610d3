import gc
import os
from contextlib import closing

import dns.resolver
import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import NullPool, create_engine, make_url, text

from harness import stores
from harness.world import World
from pbem.store.database import Database
from tests import buttons, databases, memos

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--unpressed", action="store_true", help="fail for unpressed buttons, even in a partial run"
    )


def pytest_configure(config):
    config.pluginmanager.register(buttons.Tally())


def pytest_sessionstart():
    # At the usual threshold, a seventh of the time goes into looking for garbage.
    gc.set_threshold(50_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Each of two workers gets half of the list, and whoever is done takes from the other's end.

    So the long tests begin the halves: the browser's, which keep more than a core busy, and those
    of real servers, which often wait.
    """
    browser = [item for item in items if item.path.parent.name == "browser"]
    servers = [item for item in items if item.path.parent.name in ("live", "deploy")]
    long = {*browser, *servers}
    short = [item for item in items if item not in long]
    cut = max(len(items) // 2 - len(browser), 0)
    items[:] = [*browser, *short[:cut], *servers, *short[cut:]]


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _instruments():
    with pytest.MonkeyPatch.context() as monkeypatch:
        memos.install(monkeypatch)
        buttons.install(monkeypatch)
        # It knows no server, so only a test with a `name_server` gets an answer.
        nobody = dns.resolver.Resolver(configure=False)
        monkeypatch.setattr(dns.resolver, "default_resolver", nobody)
        yield


@pytest.fixture(scope="session")
def postgresql_url():
    with stores.postgresql() as url:
        yield url


@pytest.fixture(scope="session")
def _postgresql(postgresql_url):
    with closing(databases.Postgresql(postgresql_url)) as shared:
        yield shared


@pytest.fixture(scope="session")
def _sqlite(tmp_path_factory):
    return databases.Sqlite(tmp_path_factory.mktemp("template") / "pbem.sqlite")


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """Empty and migrated. A module that needs only one kind overrides this with `sqlite`."""
    if request.param == "sqlite":
        return request.getfixturevalue("sqlite")
    return request.getfixturevalue("_postgresql").empty()


@pytest.fixture
def sqlite(_sqlite, tmp_path):
    with closing(_sqlite):
        yield _sqlite.empty(tmp_path / "pbem.sqlite")


@pytest.fixture
def world(database, tmp_path):
    return memos.WorldOnASharedApp(database, tmp_path)


@pytest.fixture
def blank(request, tmp_path):
    """Makes a world on a database without tables, of the given kind."""
    made = []

    def make(kind):
        where = tmp_path / f"blank{len(made)}.sqlite"
        if kind == "postgresql":
            postgresql_url = request.getfixturevalue("postgresql_url")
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


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in os.environ:
        if name.startswith("PBEM_") and not name.startswith("PBEM_TEST_"):
            monkeypatch.delenv(name)
