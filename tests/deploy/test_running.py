"""The commands in deploy/, run behind real Caddy and Postfix. One story, since starts are dear."""

import json
import os
import smtplib
import subprocess
import time
from contextlib import closing

import dkim
import pytest
from redis import Redis
from sqlalchemy import make_url

from harness import stores
from harness.programs import AS_ROOT, eventually, missing, program, shared_folder
from harness.service import questions
from tests.deploy import browser, image, units
from tests.deploy.host import GROUP, USER, Host, finished, running


@pytest.fixture
def host(postgresql_url, monkeypatch):
    if not AS_ROOT:
        missing("Postfix and the change of user need root")
    monkeypatch.setenv("PBEM_TEST_POSTGRESQL_URL", postgresql_url)
    with shared_folder() as folder, stores.postgresql() as database_url:
        yield Host(folder, database_url)


def test_a_site_starts_as_one_unit_and_moves_to_production_with_its_game(host):
    record = make_dkim_key(host.folder / "dkim.pem")
    signing = {"PBEM_DKIM_KEY": host.folder / "dkim.pem"}
    host.configure(**signing)
    asked = questions(host.office.mails)
    with host.postfix(), host.caddy() as caddy:
        anna = browser.Browser(host.authority)
        (serve,) = host.unit("pbem-serve.service")
        with running(serve):
            host.pbem("new-game", "--start", "anna@example.org", "bot:easy")
            first = next(asked)
            assert dkim.verify(first.data, dnsfunc=lambda _name, timeout: record)
            anna.press(first.link("?move="))
            second = next(asked)
        backup = back_up(host)

        with pytest.raises(AssertionError, match=r"^502"):
            anna.get(second.link("?move="))
        assert host.health_check("web") == 1

        host.configure(
            PBEM_DATABASE_URL=host.database_url, PBEM_BROKER_URL=host.redis_url, **signing
        )
        finished(host.container("pbem", "restore", "--moving", f"/backups/{backup.name}"))
        with host.redis(), running(*production(host)):
            check_health(host)
            anna.press(second.link("?move="))
            reply_from_outside(host, next(asked))
            sign_in(host, anna)
            check_redis(host)
        check_proxy(caddy, second)


def make_dkim_key(path):
    """As the manual does it. Returns the DNS record."""
    subprocess.run([program("openssl"), "genrsa", "-out", path, "2048"], check=True)
    os.chown(path, USER, GROUP)
    public = subprocess.check_output(["openssl", "pkey", "-in", path, "-pubout"])
    return b"v=DKIM1; k=rsa; p=" + b"".join(public.splitlines()[1:-1])


def back_up(host):
    """Of the older backups, only those of the last two weeks stay."""
    steps = host.unit("pbem-backup.service")
    folder = host.folder / "state/backups"
    for days in (13, 15):
        (folder / f"{days}.backup").touch()
        os.utime(folder / f"{days}.backup", (time.time() - days * 86400,) * 2)
    for step in steps:
        finished(step)
    (new,) = folder.glob("*-*.backup")
    assert {path.name for path in folder.iterdir()} == {new.name, "13.backup"}
    return new


def production(host):
    """The target holds the commands of the compose file, so one fleet serves for both."""
    names = ["web", "listener", "beat", *["worker"] * host.services["worker"]["deploy"]["replicas"]]
    containers = [host.container(name) for name in names]
    services = [process for name in units.wanted() for process in host.unit(name)]
    assert [process.command for process in containers] == [process.command for process in services]
    web, listener, beat, *_ = containers
    default = host.container("web", *json.loads(image.last("CMD")))
    assert default.command == web.command
    web.port, listener.port = host.web_port, host.listener_port
    return web, listener, beat, services[-1]


def check_health(host):
    database = make_url(host.database_url)
    assert host.health_check("web") == 0
    places = {"127.0.0.1": database.host, "5432": database.port or 5432}
    assert host.health_check("postgres", places) == 0


def reply_from_outside(host, mail):
    with smtplib.SMTP("127.0.0.1", host.smtp_port, "client", 60, (browser.ADDRESS, 0)) as client:
        client.starttls()
        client.ehlo()
        client.mail("anna@example.org")
        assert b"Relay access denied" in client.rcpt("ben@example.org")[1]
        assert client.rcpt("nobody@games.example.org")[0] == 550
        assert client.rcpt("stein@games.example.org")[0] == 250
        assert client.rcpt("postmaster@games.example.org")[0] == 250
        client.rset()
        client.send_message(mail.reply(mail.first_move))
    (answer,) = eventually(lambda: [m for m in host.office.mails if m["In-Reply-To"]], "a receipt")
    assert "Your move is played" in answer.text or "Your answer is in" in answer.text


def sign_in(host, visitor):
    visitor.press(f"{host.url}/sign-in", address="anna@example.org")
    visitor.press(arrived(host, "sign-in").link("/sign-in/"))
    assert "anna@example.org" in visitor.get(f"{host.url}/settings")
    assert [cookie.secure for cookie in visitor.cookies] == [True]
    assert visitor.headers(host.url)["Strict-Transport-Security"] == "max-age=31536000"


def check_redis(host):
    with closing(Redis.from_url(host.redis_url, decode_responses=True)) as redis:
        counters = redis.keys("LIMITS*")
        assert counters and all(f"/{browser.ADDRESS}/" in name for name in counters)
        assert redis.config_get("save", "appendonly") == {"save": "", "appendonly": "no"}
        assert redis.info("memory")["maxmemory"] == 64 * 2**20


def check_proxy(caddy, mail):
    log = caddy.log.read_text()
    assert '"status":502' in log
    assert mail.board.rpartition("/")[2] not in log and "/m/" not in log
    sockets = caddy.running.net_connections()
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def arrived(host, kind):
    return eventually(lambda: [mail for mail in host.office.mails if mail.kind == kind], kind)[0]
