"""Tournaments and leagues."""

from flask import Flask
from flask_wtf import CSRFProtect

from pbem.web.tournaments import entry


def install(app: Flask, csrf: CSRFProtect) -> None:
    # It goes by a token in the address and never by the session, so there is nothing to forge.
    app.register_blueprint(csrf.exempt(entry.blueprint))
