"""Reported messages."""

from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.operating import acts
from pbem.services.operating.reports import listed
from pbem.web import context
from pbem.web.operating.routing import by, done, page, route


@route("/reports")
def reports() -> ResponseReturnValue:
    with context.site().reading() as tx:
        return page(tx, "reports", reported=listed(tx))


@route("/reports/<id:remark_id>/remove", "POST")
def remove_message(remark_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        acts.settle_report(tx, by(), remark_id, remove=True)
    return done(_("The message is removed. Mail that has gone out still holds it."), "reports")


@route("/reports/<id:remark_id>/dismiss", "POST")
def dismiss_report(remark_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        acts.settle_report(tx, by(), remark_id, remove=False)
    return done(_("The message stays."), "reports")
