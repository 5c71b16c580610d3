"""Tournaments and leagues."""

from flask import Flask
from flask_wtf import CSRFProtect

from pbem.services.tournaments import finding, tables, wording
from pbem.store.tournaments import Pairing
from pbem.web import context
from pbem.web.tournaments import browsing, entry, following, organising, planning


def install(app: Flask, csrf: CSRFProtect) -> None:
    app.jinja_env.filters.update(score=tables.number, signed=tables.signed)
    app.jinja_env.globals.update(FORMATS=wording.FORMATS, table_of=_table_of)
    for area in (browsing, planning, following, entry, organising):
        app.register_blueprint(area.blueprint)
    # It goes by a token in the address and never by the session, so there is nothing to forge.
    app.register_blueprint(csrf.exempt(entry.by_link))


def _table_of(game_id: int) -> Pairing | None:
    with context.site().reading() as tx:
        return finding.tables_of(tx, [game_id]).get(game_id)
