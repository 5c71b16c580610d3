from types import SimpleNamespace

import pytest
from redis import Redis

from pbem.services.site import Queue
from pbem.settings import Settings
from pbem_worker import app, waking
from tests import stores
from tests.programs import eventually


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
