"""Pure functions that hundreds of tests call with the same arguments, each computed once.

Only the services' own names for them are replaced, so the tests of drawing and searching, and every
process that a test starts, compute afresh.
"""

from functools import cache
from types import SimpleNamespace

from pbem import i18n
from pbem.render.pictures import png
from pbem.services.games import offers
from pbem.services.mailroom import composing


def install(monkeypatch):
    monkeypatch.setattr(offers, "suggest", cache(offers.suggest))
    monkeypatch.setattr(composing, "png", SimpleNamespace(draw=_picture))


def _picture(scene):
    return _drawn(png.draw, scene, i18n.current_language())


@cache
def _drawn(draw, scene, _language):
    return draw(scene)
