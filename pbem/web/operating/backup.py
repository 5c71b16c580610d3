"""Downloading a backup. It holds every key to the site, so an old session is not enough."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from flask import send_file
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.base.errors import RefusedError
from pbem.services.operating import daily_backups, taking_backups
from pbem.store.backups.errors import BackupError
from pbem.web import context, once
from pbem.web.operating.routing import by, done, page, route

FRESH = timedelta(minutes=15)


@route("/backup")
def backup() -> ResponseReturnValue:
    settings = context.site().settings
    with context.site().reading() as tx:
        return page(
            tx,
            "backup",
            may_download=context.signed_in_within(FRESH),
            folder=daily_backups.folder(settings),
            kept=daily_backups.kept(settings),
        )


@route("/backup/download", "POST")
@once.repeatable
def download() -> ResponseReturnValue:
    if not context.signed_in_within(FRESH):
        raise RefusedError(_("Please sign in again first."))
    with _explained():
        file = taking_backups.to_download(context.site(), by())
    name = f"stein-der-weisen-{context.site().clock():%Y-%m-%d-%H%M}.backup"
    response = send_file(file, "application/octet-stream", as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response


@route("/backup/keep", "POST")
def keep() -> ResponseReturnValue:
    with _explained():
        taking_backups.to_keep(context.site(), by())
    return done(_("The backup is made and checked."), "backup")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BackupError as error:
        with context.site().reading():  # Commits the note of it, which the refusal would take back.
            raise RefusedError(_("The backup failed: %(why)s", why=error)) from None
