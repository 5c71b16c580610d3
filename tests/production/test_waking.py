import subprocess
from types import SimpleNamespace

import pytest
from redis import Redis

from pbem.services.site import Queue
from pbem.settings import Settings
from pbem_worker import app, waking
from tests import stores
from tests.post_office import certified
from tests.programs import daemon, eventually, free_port, program


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(waking, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def test_a_rush_sends_one_message_at_once_and_one_after_it(clock):
    with stores.Redis() as server, Redis.from_url(server.url) as redis:
        wake = waking.Waker(app.create(Settings(broker_url=server.url)))
        wake(Queue.MAIL)
        assert redis.llen("mail") == 1
        for _ in range(50):
            wake(Queue.MAIL)
        wake(Queue.THINK)
        eventually(lambda: redis.llen("mail") > 1, "the second message")
        assert (redis.llen("mail"), redis.llen("think")) == (2, 1)


def test_without_redis_waking_rests_and_then_tries_again(clock, caplog):
    with stores.Redis() as server, Redis.from_url(server.url) as redis:
        wake = waking.Waker(app.create(Settings(broker_url=server.url)))
        server.stop()
        wake(Queue.MAIL)
        assert "Redis is away" in caplog.text
        server.start()
        wake(Queue.THINK)
        clock.now += waking.REST_SECONDS
        wake(Queue.DRAW)
        assert [redis.llen(queue) for queue in ("mail", "think", "draw")] == [0, 0, 1]


@pytest.mark.parametrize(
    ("host", "trusted", "says"),
    [
        ("127.0.0.1", True, ""),
        ("127.0.0.1", False, "certificate verify failed"),
        ("localhost", True, "mismatch"),
    ],
)
def test_over_tls_the_certificate_and_its_name_are_checked(
    tmp_path, monkeypatch, caplog, host, trusted, says
):
    _, authority = certified(tmp_path)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", authority)
    port, pem = free_port(), tmp_path / "server.pem"
    tls = "--tls-port", port, "--tls-cert-file", pem, "--tls-key-file", pem
    plain = "--bind", "127.0.0.1", "--port", 0, "--save", "", "--tls-auth-clients", "no"
    with daemon([program("redis-server"), *tls, *plain], port, stdout=subprocess.DEVNULL):
        waking.Waker(app.create(Settings(broker_url=f"rediss://{host}:{port}")))(Queue.MAIL)
        with Redis("127.0.0.1", port, ssl=True, ssl_ca_certs=authority) as redis:
            assert redis.llen("mail") == (0 if says else 1)
    assert says in caplog.text
