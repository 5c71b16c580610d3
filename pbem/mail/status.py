"""What sending and receiving must agree on: our mails' first words, and who can mend a refusal."""

import re
from dataclasses import dataclass
from enum import Enum, auto

# Every body of ours begins with this. In a reply it shows where an unmarked quote starts.
MASTHEAD = "◆ Stein der Weisen"

_ADDRESS_OR_LINK = re.compile(r"(?<!\S)\S*?(?:@|://)\S*")
_ENHANCED_CODE = re.compile(r"(?<![\d.])[45]\.[0-7]\.\d{1,3}(?!\.?\d)")
_MAX_TEXT = 10_000

# These answer our login (RFC 4954).
_OUR_REPLIES = {530, 534, 535, 538}
# RFC 3463: policy, our own address, the mail's size, congestion.
_OUR_CODE = re.compile(r"[45]\.(?:7\.\d+|1\.[78]|2\.3|3\.4|4\.5)")
_OUR_WORDS = re.compile(
    r"\b(?:spam|policy|blocked|blocklist|blacklist|banned|reputation|dmarc|spf|dkim|authenticat"
    r"|rate\b|too many|too large|throttl|frequency|submission|sending|daily|preferences"
    r"|relaying|to relay|relay (?:access|denied|not)"
    r"|mail from\b|from address|(?:unknown|invalid) sender"
    r"|sender(?:'s)? (?:address|domain|verif|rejected|denied|unknown|account))"
)
# Whoever says this does not mean that a mailbox is gone, whatever else they say.
_PASSING = re.compile(r"\b(?:later|später|plus tard|temporar|vorübergehend|try again in|limit)")
_FULL = re.compile(r"\b(?:mail|in)box (?:is )?full|over quota|storage (?:allocation|quota|space)")
# Unknown, moved away, unknown to Exchange, disabled.
_DEAD_CODES = {"5.1.1", "5.1.6", "5.1.10", "5.2.1"}
_BOX = r"(?:user|recipient|mailbox|account|address|addressee|alias)"
_DEAD_WORDS = re.compile(
    rf"\b(?:unknown|invalid|no such|disabled|inactive|non-?existent|not a valid|not our)"
    rf" (?:local |e-?mail |final delivery )?{_BOX}(?! error)"
    rf"|\b{_BOX}(?: name| that you tried to reach)?(?: is| was| has been)?"
    r" (?:unknown|not found|not known|not listed|disabled|deactivated|discontinued"
    r"|inactive|suspended|closed|frozen|(?:does not|doesn't|not) exist"
    r"|no longer (?:exists|active|available|on server)|could(?: not|n't) be found)"
    r"|\bno mailbox\b|\buser doesn't have an? \S+ account"
)
# RFC 5321 gives "mailbox unavailable" for policy too, and a domain may be missing for an hour.
_ABOUT_THE_ADDRESS = re.compile(
    r"\b[45]\.(?:1\.[1-3]|2\.1|4\.4)\b|mailbox (?:is )?unavailable|unroute?able|fully.qualified"
    r"|\b(?:domain|host)(?: name)? not found|host unknown|nxdomain|no mx\b|5\.1\.0 address rejected"
)


class Fault(Enum):
    OURS = auto()
    """The server is away or busy, the operator has something to mend, or nobody can tell."""
    RECIPIENT = auto()
    """Their mailbox is full or their domain is not found, which may pass."""
    DEAD = auto()
    """Their mailbox is unknown or disabled, and the answer admits no other reading."""


@dataclass(frozen=True, slots=True)
class Refusal:
    fault: Fault
    reason: str
    unanswered: bool = False
    """No server has so much as greeted us."""


def fault_in(code: int, text: str) -> Fault:
    """Reads an SMTP answer. Any sign of our own trouble outweighs all that blames the recipient."""
    words = _words(text)
    enhanced = set(_ENHANCED_CODE.findall(words))
    if code in _OUR_REPLIES or any(map(_OUR_CODE.fullmatch, enhanced)) or _OUR_WORDS.search(words):
        return Fault.OURS
    if enhanced & {"4.2.2", "5.2.2"} or _FULL.search(words):
        return Fault.RECIPIENT
    if _PASSING.search(words):
        return Fault.OURS
    if enhanced & _DEAD_CODES or _DEAD_WORDS.search(words):
        final = code >= 500 and code != 552 and not any(each[0] == "4" for each in enhanced)
        return Fault.DEAD if final and "quota" not in words else Fault.RECIPIENT
    return Fault.RECIPIENT if _ABOUT_THE_ADDRESS.search(words) else Fault.OURS


def _words(text: str) -> str:
    # An address such as spam@example.org says nothing about the cause.
    return " ".join(_ADDRESS_OR_LINK.sub(" ", text[:_MAX_TEXT].lower()).split())
