import pytest

from harness.positions import position
from pbem.services.accounts import players
from pbem.store.games import Game

only_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def ask(browser, what, **fields):
    """As the page's script would."""
    environ = browser.client.environ_base
    token = browser.fill("/settings", "Sign out").data["csrf_token"]
    headers = {"Accept": "application/json", "User-Agent": environ["HTTP_USER_AGENT"]}
    data = {"csrf_token": token, **fields}
    return browser.client.post(f"/settings/devices/{what}", data=data, headers=headers)


def subscribe(service, browser):
    phone = service.subscribe(ask(browser, "key").json["key"])
    assert ask(browser, "add", **phone.subscription).json == {}
    return phone


def start(world, move_hours=24, **options):
    """A game that waits for Anna."""
    options = {"position": position(), "title": "Sunday"} | options
    return world.start("anna", "ben", move_hours=move_hours, **options)


def asking(mails):
    kinds = ("turn", "clear", "reminder")
    return [each.kind for each in mails if each.to.startswith("anna@") and each.kind in kinds]


def after(service, **duration):
    """Waits, pushes, and returns the kinds of the mails that ask Anna."""
    world, before = service.world, len(service.world.sent)
    world.after(**duration)
    service.work()
    world.work()
    return asking(world.sent[before:])


def deadline(world, game_id):
    with world.site.reading() as tx:
        return tx.db.get_one(Game, game_id).seats[0].open_ask.deadline


def state(world, name="anna"):
    with world.site.reading() as tx:
        player = players.by_address(tx, f"{name}@example.org")
        return player.notify.value, len(player.devices)
