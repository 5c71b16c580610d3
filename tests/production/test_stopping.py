from threading import Event
from types import SimpleNamespace

from pbem.services.post import delivery
from pbem_worker import tasks
from tests.world import World


def test_a_worker_that_is_told_to_stop_finishes_its_mail_and_begins_no_other(
    sqlite, tmp_path, monkeypatch
):
    world, stopping = World(sqlite, tmp_path), Event()
    world.start("anna", "ben")

    def send(parcel):
        stopping.set()
        world.send(parcel)

    monkeypatch.setattr(delivery, "transport", lambda _settings: SimpleNamespace(send=send))
    tasks.by_queue(world.site, stopping)["mail"]()
    assert [(mail.kind, mail.to) for mail in world.sent] == [("start", "anna@example.org")]
    assert [mail.kind for mail in world.work()] == ["start", "turn"]
    assert world.after(hours=1) == []
