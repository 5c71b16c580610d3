"""Tournaments and leagues."""

from flask import Flask
from flask_wtf import CSRFProtect

from pbem.services.tournaments import tables, wording
from pbem.web.tournaments import browsing, entry, following, organising, planning


def install(app: Flask, csrf: CSRFProtect) -> None:
    app.jinja_env.filters.update(score=tables.number, signed=tables.signed)
    app.jinja_env.globals.update(FORMATS=wording.FORMATS)
    for area in (browsing, planning, following, entry, organising):
        app.register_blueprint(area.blueprint)
    # It goes by a token in the address and never by the session, so there is nothing to forge.
    app.register_blueprint(csrf.exempt(entry.by_link))
