import pytest

from harness import push_service
from tests.push.helpers import subscribe


@pytest.fixture
def service(world, monkeypatch):
    with push_service.running(world, monkeypatch) as service:
        yield service


@pytest.fixture
def anna(world, service):
    return world.browser("anna")


@pytest.fixture
def phone(service, anna):
    return subscribe(service, anna)
