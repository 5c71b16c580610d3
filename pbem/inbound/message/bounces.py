"""Reads a report on one of our mails: which mail it was, and whether the address is dead."""

import re
from collections.abc import Iterator, Sequence

from pbem.inbound.message import body, tokens
from pbem.inbound.message.mime import Part, parse_headers
from pbem.mail.status import MASTHEAD, is_dead_mailbox

STATUS_TYPES = {"message/delivery-status", "message/global-delivery-status"}
_MAX_REPORT = 10_000

_FLAGS = re.IGNORECASE | re.MULTILINE
# Our own mail may say anything, since it carries the players' words.
_RETURNED_MAIL = re.compile(
    rf"^[> \t]*(?:received|return-path|dkim-signature|x-pbem-\w+):|{MASTHEAD}", _FLAGS
)
_STILL_TRYING = re.compile(
    r"\bdelayed\b|warning (?:message )?only|only a (?:temporary|warning)|not yet been delivered"
    r"|will (?:retry|be retried|keep trying|continue)|^action: *(?:delivered|relayed|expanded)",
    _FLAGS,
)
_FAILURE = re.compile(r"not be delivered|undeliver|delivery (?:has )?failed|\bbounce", _FLAGS)
_REPLY_CODE = re.compile(r"(?:^|[:;<(\[\"']|\berror|\bsaid)[ \t]*([45][0-5]\d)(?=[ :-])", _FLAGS)
# RFC 6591 and RFC 6430 use the form of a complaint for reports that are none.
_NO_GRIEVANCE = re.compile(r"^feedback-type: *(?:auth-failure|not-spam)", _FLAGS)


def reported_ids(report: Part, recipients: Sequence[str]) -> tuple[str, ...]:
    """Empty for a feedback report in which nobody objects to the mail."""
    if any(map(_NO_GRIEVANCE.search, _texts_of_type(report, {"message/feedback-report"}))):
        return ()
    return tokens.mail_ids(report, recipients, _all_texts(report))


def is_permanent(bounce: Part) -> bool:
    """Whether delivery has failed for good, because the mailbox is unknown or disabled."""
    for status in _texts_of_type(bounce, STATUS_TYPES):
        # RFC 3464: a block for each recipient, and our mails have one.
        blocks = (parse_headers(block.encode()) for block in re.split(r"\n\r?\n", status))
        if recipient := next((block for block in blocks if "action" in block), None):
            # "5.0.0" says nothing, and some servers leave the cause to the part for people.
            cause = recipient.field("diagnostic-code")
            if not cause and recipient.field("status").endswith(".0"):
                cause = _explanation(bounce)
            failed = recipient.keyword("action") == "failed"
            return failed and _tells_of_dead_mailbox(f"{recipient.field('status')}: {cause}")
    explanation = _explanation(bounce)
    still_trying = _STILL_TRYING.search(f"{bounce.subject}\n{explanation}")
    return not still_trying and _tells_of_dead_mailbox(explanation)


def tells_of_failure(mail: Part) -> bool:
    return bool(_FAILURE.search(_explanation(mail)))


def _tells_of_dead_mailbox(text: str) -> bool:
    code = _REPLY_CODE.search(text)
    return is_dead_mailbox(int(code[1]) if code else 550, text)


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
