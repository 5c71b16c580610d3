"""How the site is doing, and what its operators have done."""

from datetime import timedelta

from babel.dates import format_timedelta
from flask.typing import ResponseReturnValue

from pbem import i18n
from pbem.i18n import _
from pbem.services.accounts import operators
from pbem.services.operating import advice, figures, journal
from pbem.web import context
from pbem.web.operating.routing import page, route, span


@route("")
def health() -> ResponseReturnValue:
    with context.site().reading() as tx:
        found = figures.collect(tx)
        return page(
            tx,
            "health",
            figures=found,
            problems=advice.on(found, tx.site.settings),
            reads_mailbox=tx.site.settings.imap_url is not None,
            ago=_ago,
        )


@route("/log")
def log() -> ResponseReturnValue:
    with context.site().reading() as tx:
        return page(tx, "log", part=journal.listed(tx, span()), operators=operators.addresses(tx))


def _ago(seconds: int | None) -> str:
    if seconds is None:
        return _("never")
    if seconds < 60:
        return _("just now")
    since = timedelta(seconds=-seconds)
    return format_timedelta(since, add_direction=True, locale=i18n.current_language())
