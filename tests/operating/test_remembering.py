from dataclasses import replace
from datetime import timedelta

import pytest

from pbem.services.base import remembered
from pbem.services.operating import sweep
from pbem.settings import Settings
from tests.mail.helpers import deadline, start
from tests.operating.helpers import status

SMTP = "smtps://me:secret@mail.example.org"


def restart(world, **settings):
    given = {"base_url": "http://localhost", "secret_key": "test"} | settings
    folder = world.site.settings.data_dir
    world.site = replace(world.site, settings=Settings(data_dir=folder, **given))
    remembered.adopt(world.site)
    return world.site


def run_for(world, minutes):
    for _ in range(minutes):
        world.now += timedelta(minutes=1)
        sweep.sweep(world.site)


def test_a_process_without_the_sites_settings_holds_mail_and_clocks(world, pbem):
    restart(world, smtp_url=SMTP)
    start(world, "anna", "ben")
    world.after(hours=71, minutes=55)
    restart(world)
    start(world, "cleo", "dan")
    run_for(world, minutes=10)
    assert world.work() == [] and world.game(1)["waiting_for"] == [0]
    (problem,) = status(pbem, exits=1)["problems"]
    assert "lacks PBEM_SMTP_URL (me at mail.example.org:465)" in problem and "secret" not in problem

    restart(world, smtp_url=SMTP)
    sweep.sweep(world.site)
    assert sorted(mail.kind for mail in world.work()) == ["rules"] * 2 + ["start"] * 2 + ["turn"]
    assert status(pbem, exits=0)["hold"] is None
    assert deadline(world) == world.now + timedelta(minutes=5)


@pytest.mark.parametrize(
    "setting",
    [{"imap_url": "imaps://me@example.org"}, {"mail_from": "a@example.org"}, {"mail_only": True}],
    ids=str,
)
def test_a_setting_is_given_up_by_forgetting_it(world, pbem, setting):
    restart(world, **setting)
    assert remembered.holds(restart(world))
    assert "It remembers: PBEM_" in pbem("forget", "PBEM_SMTP_URL", exits=1)
    assert pbem("forget", *setting).endswith("still remembers: PBEM_BASE_URL.\n")
    assert not remembered.holds(world.site)


def test_another_value_is_meant_and_the_process_with_the_old_one_holds(world):
    old = restart(world, smtp_url=SMTP, mail_only=True)
    assert not remembered.holds(restart(world, smtp_url=SMTP.replace("secret", "new"), mail_only=1))
    assert not remembered.holds(old)
    assert not remembered.holds(restart(world, smtp_url="smtp://localhost", mail_only=False))
    assert remembered.holds(old)
    assert not remembered.holds(restart(world, smtp_url="smtp://localhost"))
