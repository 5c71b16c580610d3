import pytest


@pytest.fixture
def database(sqlite):
    return sqlite
