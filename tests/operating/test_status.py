from datetime import timedelta

import pytest
from prometheus_client.parser import text_string_to_metric_families

from harness.positions import position
from harness.world import written
from pbem import settings
from pbem.inbound.transport import intake
from pbem.services.base import leases
from pbem.services.mailroom import delivery, inbox
from pbem.store.games import Ask
from pbem.store.players import Notify
from tests.operating.helpers import Refusing, ask_to_sign_in, send_all, status

TOKEN = "sixteen=letters!"
AGE = "pbem_oldest_unsent_mail_seconds"


def metrics(world):
    if not world.site.settings.metrics_token:
        world.with_settings(metrics_token=TOKEN)
    page = world.guest.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    samples = (s for family in text_string_to_metric_families(page.text) for s in family.samples)
    return {" ".join([s.name, *s.labels.values()]): s.value for s in samples}


def test_a_healthy_site_shows_its_figures(world, pbem):
    world.start("anna", "ben", position=position())
    pbem("new-game", "cleo@example.org", "dan@example.org")
    world.after(seconds=1)
    world.now += timedelta(seconds=20)
    found = status(pbem, exits=0)
    assert found["games"] == {"open": 1, "move": 1, "clear": 0, "over": 0}
    assert (found["ok"], found["players"], found["timers_age_seconds"]) == (True, 3, 20)
    assert found["database_bytes"] > 100_000
    assert pbem("status").endswith("All is well.\n")
    assert metrics(world).items() >= {"pbem_games open": 1, "pbem_problems": 0, AGE: 0}.items()


def test_stopped_timers_an_unread_mailbox_and_waiting_work_are_named(world, pbem):
    world.with_settings(imap_url="imap://127.0.0.1:1")
    said = pbem("status", exits=1)
    assert "timers have never run" in said and "mailbox has never been read" in said
    assert metrics(world)["pbem_imap_age_seconds"] == float("inf")

    world.wait(seconds=0)
    with world.site.writing() as tx:
        inbox.move_bookmark(tx, "INBOX", 1, 1, tx.now)
    intake.accept(world.site, written("help", From="anna@example.org").as_bytes())
    assert status(pbem, exits=0)["queues"]["inbound"] == {"due": 1, "oldest_seconds": 0}
    world.now += timedelta(hours=3)
    assert [each.partition(":")[0] for each in status(pbem, exits=1)["problems"]] == [
        "The timers have not run for 3 h",
        "The IMAP mailbox has not been read for 3 h",
        "The inbound queue has waited for 3 h",
    ]


def test_a_computer_s_turn_that_keeps_failing_is_noticed(world, pbem):
    world.start("bot:easy", "anna", position=position())
    world.wait(hours=1)
    with world.site.writing() as tx:
        leases.claim(tx, Ask, timedelta(minutes=1))
    assert status(pbem, exits=1)["queues"]["think"] == {"due": 1, "oldest_seconds": 3600}


def test_the_age_of_unsent_mail_grows_through_retries_and_leases(world, pbem):
    ask_to_sign_in(world, "anna")
    for minutes in (10, 20, 30):
        world.wait(minutes=10)
        assert len(send_all(world, Refusing()).parcels) == 1
        assert metrics(world)[AGE] == minutes * 60
    assert status(pbem, exits=1)["failing_mail"] == 1
    pbem("mail", "retry", "--all")

    class Slow:
        def send(self, _parcel):
            self.age = metrics(world)[AGE]

    assert delivery.send_next(world.site, slow := Slow())
    assert (slow.age, metrics(world)[AGE]) == (1800, 0)


@pytest.mark.parametrize(
    "wish", [{"notify": Notify.DIGEST, "digest_hour": 18}, {"quiet_from": 9, "quiet_until": 18}]
)
def test_mail_that_waits_for_its_hour_counts_only_from_then(world, wish):
    world.player("anna", **wish)
    world.start("anna", "ben", position=position())
    world.after(hours=5)
    assert metrics(world)[AGE] == 0
    world.wait(hours=1, minutes=2)
    assert metrics(world)[AGE] == 120


def test_metrics_are_for_the_holder_of_the_token_alone(world):
    def answer(header):
        return world.guest.get("/metrics", headers={"Authorization": header})

    assert answer("Bearer ").status_code == 404
    world.with_settings(metrics_token=TOKEN)
    assert answer(f"bearer {TOKEN}").status_code == 200
    for wrong in ("", "Bearer", TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN}x", "Bearer ä"):
        refusal = answer(wrong)
        assert (refusal.status_code, refusal.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert "pbem_" not in refusal.text


@pytest.mark.parametrize("token", ["fifteen-letters", "has a space within it", "ä" * 16])
def test_a_weak_or_unusable_token_is_refused_without_being_shown(monkeypatch, token):
    monkeypatch.setenv("PBEM_METRICS_TOKEN", token)
    with pytest.raises(settings.SetupError, match="PBEM_METRICS_TOKEN must be 16") as refusal:
        settings.load()
    assert token not in str(refusal.value)
