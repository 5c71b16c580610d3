"""Gunicorn, Celery workers and beat on Redis, and PostgreSQL."""

import json
import re
import socket

import pytest
from click.testing import CliRunner
from redis import Redis

from harness import stores
from harness.post_office import PostOffice
from harness.programs import eventually
from harness.service import Visitor, questions
from harness.setups import Production
from pbem.cli import main
from pbem.settings import Settings
from pbem_worker import app
from tests.live.forked import SHORT_AGAINST_MEDIUM, ForkingService

NEEDED = {
    "PBEM_SECRET_KEY": "k" * 32,
    "PBEM_BASE_URL": "https://games.example.org",
    "PBEM_DATABASE_URL": "postgresql://127.0.0.1:1/none",
    "PBEM_BROKER_URL": "redis://127.0.0.1:1",
    "PBEM_SMTP_URL": "smtp://127.0.0.1:1",
}


def test_a_whole_game_by_links_and_replies_leaves_json_logs_without_a_token(tmp_path):
    office = PostOffice()
    with office.open(), stores.postgresql() as database, stores.redis() as redis:
        smtp = f"smtp://127.0.0.1:{office.port}"
        site = Production(tmp_path, database_url=database, broker_url=redis, smtp_url=smtp)
        operator = ForkingService(tmp_path, seed=SHORT_AGAINST_MEDIUM)
        operator.environment = site.environment
        with site.running():
            office.at_data = "451 4.3.0 Not now"
            operator.new_game("anna@example.org", "bot:medium")
            eventually(lambda: office.offered, "a first try")
            office.at_data = None  # Only beat's sweep can now bring the first mails.
            for number, mail in enumerate(questions(office.mails)):
                if number % 2:
                    site.deliver(mail.reply(mail.first_move))
                else:
                    Visitor().press(mail.link("?move="))
            end = site.game()
            with socket.create_connection(("127.0.0.1", site.port)) as client:
                client.sendall(f"GET {mail.board} nonsense\r\n\r\n".encode())
                assert b" 400 " in client.recv(100)

            for process in site.processes.values():
                process.running.terminate()
            assert {process.running.wait(60) for process in site.processes.values()} == {0}

    assert end["phase"] == "over" and end["winner"] is not None
    assert len({mail["Message-ID"] for mail in office.mails}) == len(office.mails)
    assert not (tmp_path / "data").exists()
    lines = [json.loads(line) for line in site.logs().splitlines()]
    assert all(line.keys() >= {"time", "level", "logger", "message"} for line in lines)
    assert {"route": "/m/<token:token>", "status": 303}.items() <= next(
        line for line in lines if line.get("method") == "POST"
    ).items()
    assert any(line.get("kind") == "turn" for line in lines)
    assert "Traceback" not in site.logs()
    tokens = {token for mail in office.mails for token in re.findall(r"[a-z2-7]{26}", mail.text)}
    assert tokens and not any(token in site.logs() for token in tokens)


def test_a_worker_waits_for_a_redis_that_refuses_writes(tmp_path):
    with stores.Redis() as server, Redis.from_url(server.url) as redis:
        redis.config_set("maxmemory", 1)
        database, smtp = f"sqlite:///{tmp_path}/pbem.sqlite", NEEDED["PBEM_SMTP_URL"]
        site = Production(tmp_path, 1, database_url=database, broker_url=server.url, smtp_url=smtp)
        site.processes = {"worker": (worker := site.processes["worker-0"])}
        worker.start()
        try:
            eventually(lambda: "maxmemory" in site.logs(), "the cause in the log")
            redis.config_set("maxmemory", 0)
            app.order(app.create(Settings(broker_url=server.url)), "mail")
            eventually(lambda: not redis.llen("mail"), "the worker to take a message")
            assert worker.running.poll() is None
        finally:
            worker.kill()
    assert "Traceback" not in site.logs()


@pytest.mark.parametrize("command", ["web", "worker", "beat"])
@pytest.mark.parametrize(
    "lacking", [*({name: ""} for name in NEEDED), {"PBEM_SECRET_KEY": "change me"}], ids=str
)
def test_production_names_the_setting_that_it_lacks(command, lacking):
    result = CliRunner().invoke(main, [command], env=NEEDED | lacking)
    assert result.exit_code == 1
    assert re.findall(r"PBEM_\w+", result.output) == list(lacking)
