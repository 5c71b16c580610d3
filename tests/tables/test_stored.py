"""Tables that release 0.1.0 has left behind."""

from datetime import datetime
from pathlib import Path

import pytest

from tests.releases.frozen import FIRST, FOLDERS, Release
from tests.tables.helpers import says


@pytest.fixture
def upgraded(blank):
    """Runs statements on the release's database, and then migrates it."""

    def upgrade(*statements):
        world, release = blank("sqlite"), Release(FOLDERS[FIRST])
        database = world.site.database
        Path(database.engine.url.database).write_bytes(release.unpacked("pbem.sqlite"))
        with database.engine.begin() as connection:
            for statement in statements:
                connection.exec_driver_sql(statement)
        world.now = datetime.fromisoformat(release.facts["now"])
        database.migrate()
        return world, release.mail("invitation").link("/invitation/")

    return upgrade


def test_a_running_game_still_takes_latecomers(upgraded):
    world, _link = upgraded()
    before = len(world.game(2)["names"])
    world.browser(world.game(2)["names"][0].lower()).press("/games/2", "Invite", computer="easy")
    assert len(world.game(2)["names"]) == before + 1


def test_a_link_knows_that_its_seat_was_given_up(upgraded):
    world, link = upgraded("UPDATE invitations SET reaction = 'accepted' WHERE game_id = 4")
    assert "You have given up your seat" in says(world.guest.get(link))


def test_a_table_stops_waiting_for_an_invitation_that_bounced(upgraded):
    world, _link = upgraded("UPDATE outbox SET fate = 'bounced' WHERE kind = 'invitation'")
    world.after(seconds=1)
    assert "Waiting for a second player" in says(world.guest.get("/games/4"))
