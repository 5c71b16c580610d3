from pbem.services.accounts import api_keys, players


class Bot:
    """Calls the API with a key of `name`'s."""

    def __init__(self, world, name, *, arranges=True, **columns):
        world.player(name, **{"confirmed": True, "program": True} | columns)
        with world.site.writing() as tx:
            player = players.by_address(tx, f"{name}@example.org")
            key = api_keys.create(tx, player, "bot", arranges=arranges)
        self._client, self.headers = world.guest, {"Authorization": f"Bearer {key}"}

    def get(self, path):
        return self._client.get(f"/api/v1{path}", headers=self.headers)

    def post(self, path, **body):
        return self._client.post(f"/api/v1{path}", json=body or None, headers=self.headers)


def program(world, name="robo"):
    """Its owner's browser, after they have declared it."""
    browser = world.browser(name)
    declare(browser)
    return browser


def declare(browser):
    return browser.press("/settings/data", "Make this account a program", sure=True)


def allow_programs(browser, allowed=True):
    browser.press("/settings", "Save", meets_programs=allowed)
