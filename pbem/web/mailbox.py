"""The local mailbox: everybody's mail on one page, for trying the service without SMTP."""

from base64 import b64encode
from email.message import EmailMessage

from flask import Blueprint, Response, abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.inbound.transport import intake
from pbem.mail import local_mailbox
from pbem.mail.local_mailbox import LocalMailbox
from pbem.services.mailroom import delivery
from pbem.web import context, forms
from pbem.web.forms import REQUIRED

blueprint = Blueprint("mailbox", __name__, url_prefix="/mailbox")

_LISTED = 100
# Mail has inline styles, which the site's own policy forbids; it gets nothing else.
_MAIL_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)


@blueprint.get("")
def listing() -> ResponseReturnValue:
    mails = _mailbox().newest(_LISTED)
    recipients = sorted({str(mail["To"]) for mail in mails.values()})
    chosen = forms.field("to")
    shown = {number: mail for number, mail in mails.items() if chosen in (None, mail["To"])}
    return render_template("mailbox.html", mails=shown, recipients=recipients, chosen=chosen)


@blueprint.get("/<int:number>")
def mail(number: int) -> ResponseReturnValue:
    found = _read(number)
    return render_template(
        "mailbox_mail.html", number=number, mail=found, text=_part(found, "plain")
    )


@blueprint.get("/<int:number>/html")
def html(number: int) -> ResponseReturnValue:
    found = _read(number)
    page = _part(found, "html").replace("<head>", '<head><base target="_top">', 1)
    for part in found.walk():
        if content_id := part["Content-ID"]:
            picture = f"data:image/png;base64,{b64encode(part.get_content()).decode()}"
            page = page.replace(f"cid:{content_id.strip('<>')}", picture)
    return Response(page, headers={"Content-Security-Policy": _MAIL_POLICY})


@blueprint.post("/<int:number>/reply")
def reply(number: int) -> ResponseReturnValue:
    found = _read(number)
    answer = local_mailbox.reply(found, forms.field("text", REQUIRED))
    intake.accept(context.site(), answer.data, answer.sender, [answer.recipient])
    flash(_("Your reply is sent. Check for mail to see the answer."))
    return redirect(url_for(".listing"), 303)


def _mailbox() -> LocalMailbox:
    return delivery.local_mailbox(context.site().settings)


def _read(number: int) -> EmailMessage:
    return _mailbox().read(number) or abort(404)


def _part(mail: EmailMessage, subtype: str) -> str:
    body = mail.get_body((subtype,))
    return str(body.get_content()) if body else ""
