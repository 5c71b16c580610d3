"""Reads a report on one of our mails: which mail it was, and why it did not arrive."""

import re
from collections.abc import Iterator, Sequence

from pbem.inbound.message import body, tokens
from pbem.inbound.message.mime import Part, parse_headers
from pbem.mail.status import MASTHEAD, Refusal, fault_in

STATUS_TYPES = {"message/delivery-status", "message/global-delivery-status"}
_MAX_REPORT = 10_000
_MAX_REASON = 300
_STILL_FINE = ("delayed", "delivered", "relayed", "expanded")  # RFC 3464, 2.3.3

_FLAGS = re.IGNORECASE | re.MULTILINE
# Our own mail may say anything, since it carries the players' words.
_RETURNED_MAIL = re.compile(
    rf"^[> \t]*(?:received|return-path|dkim-signature|x-pbem-\w+):|{MASTHEAD}", _FLAGS
)
_STILL_TRYING = re.compile(
    r"\bdelayed\b|warning (?:message )?only|only a (?:temporary|warning)|not yet been delivered"
    r"|will (?:retry|be retried|keep trying|continue)|^action: *(?:delivered|relayed|expanded)"
    r"|successful mail delivery|\((?:success|delay)\)|\A(?:delivered|relayed):",
    _FLAGS,
)
_FINAL = re.compile(r"^action: *failed|failed permanently|permanent (error|fail)|given up", _FLAGS)
_FAILURE = re.compile(r"not be delivered|undeliver|delivery (?:has )?failed|\bbounce", _FLAGS)
_REPLY_CODE = re.compile(r"(?:^|[:;<(\[\"']|\berror|\bsaid)[ \t]*([45][0-5]\d)(?=[ :-])", _FLAGS)
# RFC 6591 and RFC 6430 use the form of a complaint for reports that are none.
_NO_GRIEVANCE = re.compile(r"^feedback-type: *(?:auth-failure|not-spam)", _FLAGS)


def reported_ids(report: Part, recipients: Sequence[str]) -> tuple[str, ...]:
    """Empty for a feedback report in which nobody objects to the mail."""
    if any(map(_NO_GRIEVANCE.search, _texts_of_type(report, {"message/feedback-report"}))):
        return ()
    return tokens.mail_ids(report, recipients, _all_texts(report))


def failure(bounce: Part, *, from_daemon: bool) -> Refusal | None:
    """None while delivery goes on. A daemon's notice that cannot be understood is a failure."""
    for status in _texts_of_type(bounce, STATUS_TYPES):
        # RFC 3464: a block for each recipient, and our mails have one.
        blocks = (parse_headers(block.encode()) for block in re.split(r"\n\r?\n", status))
        if recipient := next((block for block in blocks if "action" in block), None):
            if recipient.keyword("action") in _STILL_FINE:
                return None
            # "5.0.0" says nothing, and some servers leave the cause to the part for people.
            code, cause = recipient.field("status"), recipient.field("diagnostic-code")
            if not cause and code.endswith(".0"):
                cause = _explanation(bounce)
            return _refusal(f"{code}: {cause}".strip(": "))
    explanation = _explanation(bounce)
    if _STILL_TRYING.search(f"{bounce.subject}\n{explanation}") and not _FINAL.search(explanation):
        return None
    # An absence note that lacks its marks comes to the same address, and with the same null path.
    is_notice = from_daemon or _FAILURE.search(explanation) or _REPLY_CODE.search(explanation)
    return _refusal(explanation or bounce.subject) if is_notice else None


def tells_of_failure(mail: Part) -> bool:
    return bool(_FAILURE.search(_explanation(mail)))


def _refusal(text: str) -> Refusal:
    code = _REPLY_CODE.search(text)
    reason = " ".join(text[code.start(1) if code else 0 :].split())[:_MAX_REASON]
    return Refusal(fault_in(int(code[1]) if code else 550, text), reason or "no reason was given")


def _explanation(bounce: Part) -> str:
    return _RETURNED_MAIL.split(body.text_of(bounce)[:_MAX_REPORT], maxsplit=1)[0]


def _texts_of_type(report: Part, types: set[str]) -> Iterator[str]:
    return (p.text()[:_MAX_REPORT] for p in report.parts() if p.content_type in types)


def _all_texts(report: Part) -> Iterator[str]:
    """Wherever the headers of the returned mail may stand: as headers, or in any text."""
    for part in report.parts(enclosed=True):
        yield from (f"X-PBEM-Mail: {value}" for value in part.all("x-pbem-mail"))
        yield from part.all("return-path")
        if not part.children and part.get_content_maintype() in ("text", "multipart"):
            yield part.text()
