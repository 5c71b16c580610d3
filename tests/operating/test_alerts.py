import json

import pytest
from sqlalchemy import event

from harness.post_office import PostOffice
from pbem.services.operating import alerts
from tests.mail.helpers import GMX, refusing, start
from tests.mail.test_webhooks import receiver  # noqa: F401


@pytest.fixture
def office(world):
    with PostOffice().open() as office:
        smtp = f"smtp://127.0.0.1:{office.port}"
        world.with_settings(smtp_url=smtp, operator_mail="Op <op@example.org>")
        yield office


@pytest.fixture
def hook(world, receiver):  # noqa: F811
    url = f"http://127.0.0.1:{receiver.server_port}/op"
    world.with_settings(operator_webhook=url, private_webhooks=False)
    return receiver


@pytest.fixture
def read_only(world):
    """Makes the database refuse every write, from when it is called."""
    engine = world.site.database.engine

    def refuse(connection, _record):
        how = (
            "PRAGMA query_only" if engine.name == "sqlite" else "SET default_transaction_read_only"
        )
        connection.execute(f"{how}=1")
        connection.commit()

    yield lambda: (event.listen(engine, "connect", refuse), engine.dispose())
    event.remove(engine, "connect", refuse)
    engine.dispose()


def watched(world, *watches, **duration):
    world.after(**duration)
    for watch in watches:
        watch.look()


def test_trouble_that_lasts_is_told_once_a_day_by_one_of_several_processes(world, office, hook):
    watches = alerts.Watch(world.site), alerts.Watch(world.site)
    refusing(world, GMX)
    start(world, "anna", "bot:easy")
    for minutes in 0, 4:
        watched(world, *watches, minutes=minutes)
    assert office.mails == hook.calls == []

    watched(world, *watches, minutes=1)
    (mail,), ((_, _, body),) = office.mails, hook.calls
    assert mail.to == "op@example.org" and mail["Auto-Submitted"] == "auto-generated"
    for text in mail.words, json.loads(body)["text"]:
        assert "could not be sent so far: 2" in text and "Try again later" in text

    for duration in {"minutes": 10}, {"minutes": 5}:  # The queue's wait is a problem of its own.
        watched(world, *watches, **duration)
    watched(world, *watches, hours=23)
    assert len(office.mails) == 2
    for minutes in 55, 5:
        watched(world, *watches, minutes=minutes)
    refusing(world, None)
    watched(world, *watches, days=2)
    assert len(office.mails) == 3


def test_an_alert_that_is_refused_is_tried_again(world, office):
    watch = alerts.Watch(world.site)
    watch.look()  # The timers have never run.
    for answer in GMX, None:
        office.at_rcpt = answer
        world.now += alerts.PATIENCE
        watch.look()
    assert ["timers have never run" in mail.words for mail in office.mails] == [True]


def test_a_database_that_cannot_be_written_fails_each_check(world, hook, read_only, pbem):
    watch = alerts.Watch(world.site)
    assert world.guest.get("/healthz").status_code == 200
    read_only()
    assert world.guest.get("/healthz").status_code == 503
    assert "FIX  The database cannot be written" in pbem("doctor", exits=1)
    hook.calls.clear()
    for _ in range(4):
        watch.look()
        world.now += alerts.PATIENCE
    assert ["cannot be written" in body for _, _, body in hook.calls] == [True]
