import signal

from harness import stores
from harness.world import World


def guesses(client, count):
    return [client.get("/m/guess").status_code for _ in range(count)]


def test_processes_count_together_and_each_for_itself_while_redis_is_away(sqlite, tmp_path):
    with stores.Redis() as redis:
        one, other, third = (World(sqlite, tmp_path, broker_url=redis.url) for _ in range(3))
        board = one.board(one.start("anna", "ben"))
        assert set(guesses(one.guest, 60) + guesses(other.guest, 60)) == {404}
        assert guesses(one.guest, 1) == guesses(other.guest, 1) == [429]

        redis.process.send_signal(signal.SIGSTOP)
        try:
            assert third.guest.get(board).status_code == 200
        finally:
            redis.process.send_signal(signal.SIGCONT)

    assert one.guest.post(board, data={"move": "pass"}).status_code == 303
    assert guesses(one.guest, 121)[-2:] == [404, 429]
