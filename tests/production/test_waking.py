import subprocess
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from redis import Redis

from harness import stores
from harness.post_office import certified
from harness.programs import daemon, eventually, free_port, program
from pbem.cli import main
from pbem.services.base.site import Queue
from pbem.settings import Settings
from pbem_worker import app, schedule, waking


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(waking, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def test_a_rush_sends_one_message_at_once_and_one_after_it(clock):
    with stores.Redis() as server, Redis.from_url(server.url) as redis:
        wake = waking.Waker(app.create(Settings(broker_url=server.url)))
        wake(Queue.MAIL)
        assert redis.lpop("mail")
        for _ in range(50):
            wake(Queue.MAIL)
        wake(Queue.THINK)
        eventually(lambda: redis.llen("mail"), "the second message")
        assert (redis.llen("mail"), redis.llen("think")) == (1, 1)


@pytest.mark.parametrize("on_redis", [True, False])
def test_no_message_is_sent_while_one_waits_for_a_worker(on_redis):
    with stores.Redis() if on_redis else nullcontext() as server:
        celery = app.create(Settings(broker_url=server and server.url))
        with celery.connection() as connection:
            for _round in range(2):
                for _ in range(5):
                    app.order(celery, "unserved")
                assert connection.default_channel.queue_purge("unserved") == 1


def test_without_workers_the_orders_of_beat_do_not_pile_up(monkeypatch):
    ordered = []

    def order_ten(celery, queue):
        app.order(celery, queue)
        ordered.append(queue)
        if len(ordered) == 10:
            raise KeyboardInterrupt

    monkeypatch.setattr(schedule, "order", order_ten)
    monkeypatch.setattr(schedule, "timers", lambda _: {"sweep": schedule.Timer(print, 0.02)})
    with stores.Redis() as server, Redis.from_url(server.url) as redis:
        settings = Settings(broker_url=server.url)
        schedule.run_beat(app.create(settings), settings)
        assert redis.llen("sweep") == 1


def test_a_redis_that_went_away_after_the_first_message_is_only_logged(clock, caplog):
    with stores.Redis() as server, Redis.from_url(server.url) as redis:
        wake = waking.Waker(app.create(Settings(broker_url=server.url)))
        wake(Queue.MAIL)
        server.stop()
        wake(Queue.THINK)
        assert "Redis is away" in caplog.text
        server.start()
        clock.now += waking.REST_SECONDS
        wake(Queue.THINK)
        assert redis.llen("think") == 1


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


def test_doctor_names_a_redis_that_cannot_be_used(tmp_path):
    def says(url):
        settings = {"PBEM_DATA_DIR": str(tmp_path), "PBEM_BROKER_URL": url}
        return CliRunner().invoke(main, ["doctor"], env=settings).output

    with stores.Redis() as server:
        assert "ok   Redis answers." in says(server.url)
        assert "FIX  Redis cannot be used (DB index is out of range" in says(f"{server.url}99")
        server.stop()
        assert "FIX  Redis cannot be used" in says(server.url)
