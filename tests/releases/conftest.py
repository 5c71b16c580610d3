import pytest

from tests.releases.freeze import freeze
from tests.releases.frozen import FIRST, FOLDERS, LATER, Release


@pytest.fixture(scope="session")
def _today(tmp_path_factory):
    folder = tmp_path_factory.mktemp("releases") / "today"
    freeze(folder)
    return folder


@pytest.fixture(params=[FIRST, *LATER])
def release(request):
    return Release(FOLDERS.get(request.param) or request.getfixturevalue("_today"))


@pytest.fixture(params=["sqlite", "postgresql"])
def old(request, release, blank):
    """Today's service on what the release left behind: its database, or its backup."""
    world = blank(request.param)
    return (release.migrated if request.param == "sqlite" else release.restored)(world)
