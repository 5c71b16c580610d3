"""The JSON API, version 1."""

from flask import Flask
from flask_smorest import Api
from flask_wtf import CSRFProtect

from pbem.web.api import (
    decisions,
    games,
    invitations,
    reviews,
    schemas,
    tables,
    tournaments,
    waiting_room,
)
from pbem.web.api.routing import PREFIX

_ABOUT = (
    "Read games, records, reviews and tournaments, get yourself games, and play your own decisions."
    ' Every error is JSON with an "error" sentence, in the key holder\'s language or else by'
    " Accept-Language. A wrong parameter is named in English. Unknown query arguments are ignored,"
    " but an unknown member of a body gets 422, and a body over 64 KB gets 413."
)


class _Api(Api):  # type: ignore[misc]
    ERROR_SCHEMA = schemas.Error

    def _register_error_handlers(self) -> None:
        """The extension's handler would answer for the pages too."""

    def _register_pagination_header(self) -> None:
        """Our lists name their next page in the body."""


def install(app: Flask, csrf: CSRFProtect) -> None:
    app.config.update(
        API_TITLE="Stein der Weisen",
        API_VERSION="1",
        OPENAPI_VERSION="3.0.3",
        OPENAPI_URL_PREFIX=PREFIX,
    )
    api = _Api(app, spec_kwargs={"info": {"description": _ABOUT}})
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    # A cookie may read, but only a key can play, so there is nothing to forge.
    for area in (games, reviews, decisions, tables, invitations, waiting_room, tournaments):
        api.register_blueprint(csrf.exempt(area.blueprint))
