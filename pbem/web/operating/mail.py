"""Mail in and out, and trying it again."""

from flask.typing import ResponseReturnValue

from pbem.i18n import ngettext
from pbem.services.operating import acts, directory, mail_log
from pbem.services.operating.listing import Part, Span
from pbem.services.operating.mail_log import Way
from pbem.web import context, forms
from pbem.web.operating.routing import by, done, page, route, span


@route("/mail")
def mail() -> ResponseReturnValue:
    with context.site().reading() as tx:
        parts = [mail_log.listed(tx, way, Span(), only_stuck=True) for way in Way]
        stuck = Part([line for part in parts for line in part.lines], None)
        has_more = any(part.older for part in parts)
        return page(tx, "mail", part=stuck, has_more=has_more, way=None, of=None)


@route("/mail/<any(out, in):way>")
def mail_by_way(way: str) -> ResponseReturnValue:
    player_id = forms.field("player", forms.number(0))
    with context.site().reading() as tx:
        player = directory.player(tx, player_id) if player_id else None
        part = mail_log.listed(tx, Way(way), span(), of=player)
        return page(tx, "mail", part=part, way=way, of=player and directory.person(tx, player))


@route("/mail/retry", "POST")
def retry() -> ResponseReturnValue:
    with context.site().writing() as tx:
        count = acts.retry(tx, by(), forms.field("id", forms.TEXTS) or [])
    said = ngettext("%(num)s mail is tried again.", "%(num)s mails are tried again.", count)
    return done(said, "mail")
