import socket

import pytest

from harness.name_server import name_server
from tests.setup import offline
from tests.setup import provider as providers


@pytest.fixture(scope="package")
def _provider():
    with providers.provider() as made:
        yield made


@pytest.fixture
def provider(_provider, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(_provider.authority))
    return _provider


@pytest.fixture
def ports():
    return {}


@pytest.fixture(autouse=True)
def names(monkeypatch, ports):
    monkeypatch.setattr(socket, "getaddrinfo", offline.lookup(ports))
    with name_server() as server:
        yield server


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("APPDATA", str(tmp_path / "home" / "AppData"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return tmp_path / "home"
