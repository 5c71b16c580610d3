import subprocess
import sys
import time
from threading import Event
from unittest.mock import Mock

from harness.programs import needs_a_program
from harness.world import World
from pbem.services.mailroom import delivery
from pbem_worker.senders import Senders


def test_a_worker_that_is_told_to_stop_finishes_its_mail_and_begins_no_other(
    sqlite, tmp_path, monkeypatch
):
    world, stopping = World(sqlite, tmp_path), Event()
    world.start("anna", "ben")

    def send(parcel):
        stopping.set()
        world.send(parcel)

    monkeypatch.setattr(delivery, "transport", lambda _settings: Mock(send=send))
    senders = Senders(world.site, stopping)
    senders.wake()
    assert stopping.wait(60)
    senders.finish(time.monotonic() + 60)
    assert [(mail.kind, mail.to) for mail in world.sent] == [("start", "anna@example.org")]
    assert [mail.kind for mail in world.work()] == ["start", "turn"]
    assert world.after(hours=1) == []


def test_serve_ends_with_an_error_when_one_of_its_workers_has_died(tmp_path, monkeypatch):
    needs_a_program()
    monkeypatch.setenv("PBEM_DATA_DIR", str(tmp_path))
    doomed = "import sys, pbem.cli, pbem.services.operating.sweep as s; s.tidy = sys.exit"
    doomed += "; pbem.cli.main()"
    command = [sys.executable, "-c", doomed, "serve", "--port", "0", "--mail-port", "0"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 1
    assert ended.stderr.endswith("Error: The worker for tidy has stopped; the log says why.\n")
