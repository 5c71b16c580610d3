"""What hundreds of tests would make alike, each made once.

Only the services' own names for functions are replaced, so the tests of drawing and searching, and
every process that a test starts, compute afresh.
"""

from functools import cache, cached_property
from types import SimpleNamespace
from typing import ClassVar

from harness.world import World
from pbem import i18n
from pbem.render.pictures import png
from pbem.services.games import offers
from pbem.services.mailroom.contents import turns


class WorldOnASharedApp(World):
    """Making an app takes longer than most tests. Only one such world may be in use at a time."""

    _apps: ClassVar = {}

    @cached_property
    def app(self):
        settings = self.site.settings
        key = settings.secret_key, repr(dict(settings) | {"data_dir": None})  # repr hides secrets.
        if key not in self._apps:
            self._apps[key] = World.app.func(self)
        app = self._apps[key]
        app.extensions["pbem"] = self.site
        app.extensions["pbem.limiter"].reset()
        return app


def install(monkeypatch):
    monkeypatch.setattr(offers, "suggest", cache(offers.suggest))
    drawings = {
        name: _drawn_once(getattr(png, name)) for name in ("board", "move", "place", "numbered")
    }
    monkeypatch.setattr(turns, "png", SimpleNamespace(**drawings))


def _drawn_once(draw):
    in_language = cache(lambda _language, *arguments: draw(*arguments))
    return lambda *arguments: in_language(i18n.current_language(), *arguments)
