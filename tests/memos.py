"""Pure functions that hundreds of tests call with the same arguments, each computed once.

Only the services' own names for them are replaced, so the tests of drawing and searching, and every
process that a test starts, compute afresh.
"""

from functools import cache
from types import SimpleNamespace

from werkzeug.routing import Rule

from pbem import i18n
from pbem.render.pictures import png
from pbem.services.games import offers
from pbem.services.mailroom import composing


def install(monkeypatch):
    monkeypatch.setattr(offers, "suggest", cache(offers.suggest))
    monkeypatch.setattr(composing, "png", SimpleNamespace(draw=_picture))
    monkeypatch.setattr(Rule, "_compile_builder", _url_builder)


def _picture(scene):
    return _drawn(png.draw, scene, i18n.current_language())


@cache
def _drawn(draw, scene, _language):
    return draw(scene)


_compile_builder = Rule._compile_builder
_builders = {}


def _url_builder(rule, append_unknown):
    """Werkzeug writes two functions for each route, which is most of the work of making an app."""
    key = rule.rule, rule.subdomain, repr(rule.defaults), append_unknown
    if key not in _builders:
        _builders[key] = _compile_builder(rule, append_unknown)
    return _builders[key]
