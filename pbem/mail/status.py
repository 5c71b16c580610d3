"""What sending and receiving must agree on: our mails' first words, and when an address is dead."""

import re

# Every body of ours begins with this. In a reply it shows where an unmarked quote starts.
MASTHEAD = "◆ Stein der Weisen"

_ADDRESS_OR_LINK = re.compile(r"(?<!\S)\S*?(?:@|://)\S*")
_ENHANCED_CODE = re.compile(r"(?<![\d.])[45]\.[0-7]\.\d{1,3}(?!\.?\d)")
_MAX_TEXT = 10_000

# These answer our login or the size of the mail (RFC 4954, RFC 5321).
_UNRELATED_REPLIES = {530, 534, 535, 538, 552}
# RFC 3463: passing trouble, policy, our own address, a full mailbox, size, congestion.
_UNRELATED_CODE = re.compile(r"4\..*|5\.7\..*|5\.1\.[78]|5\.2\.[23]|5\.3\.4|5\.4\.5")
# Unknown, moved away, unknown to Exchange, disabled.
_DEAD_CODES = {"5.1.1", "5.1.6", "5.1.10", "5.2.1"}

_UNRELATED_WORDS = re.compile(
    r"\b(?:spam|policy|blocked|blocklist|blacklist|banned|reputation|dmarc|spf|dkim|authenticat"
    r"|quota|full\b|storage|rate\b|too many|too large|temporar|preferences"
    r"|relaying|to relay|relay (?:access|denied|not)"
    r"|mail from\b|from address|(?:unknown|invalid) sender"
    r"|sender(?:'s)? (?:address|domain|verif|rejected|denied|unknown|account))"
)
_BOX = r"(?:user|recipient|mailbox|account|address|addressee|alias)"
_DEAD_WORDS = re.compile(
    rf"\b(?:unknown|invalid|no such|disabled|inactive|non-?existent|not a valid|not our)"
    rf" (?:local |e-?mail |final delivery )?{_BOX}(?! error)"
    rf"|\b{_BOX}(?: name| that you tried to reach)?(?: is| was| has been)?"
    r" (?:unknown|not found|not known|not listed|unavailable|disabled|deactivated|discontinued"
    r"|inactive|suspended|closed|frozen|(?:does not|doesn't|not) exist"
    r"|no longer (?:exists|active|available|on server)|could(?: not|n't) be found)"
    r"|\bno mailbox\b|\buser doesn't have an? \S+ account"
)
_THEIR_TROUBLE = re.compile(
    r"\b[45]\.(?:1\.[1-3]|2\.[12]|4\.4)\b|domain not found|unroute?able|fully.qualified"
    r"|storage allocation|mailbox (?:is )?full|over quota"
)


def is_dead_mailbox(code: int, text: str) -> bool:
    """Whether an SMTP answer is final, and says that the mailbox is unknown or disabled.

    In doubt it is not: a mail too many costs less than a player who is cut off.
    """
    if not 500 <= code < 600 or code in _UNRELATED_REPLIES:
        return False
    words = _words(text)
    enhanced = set(_ENHANCED_CODE.findall(words))
    if any(map(_UNRELATED_CODE.fullmatch, enhanced)) or _UNRELATED_WORDS.search(words):
        return False
    return bool(enhanced & _DEAD_CODES or _DEAD_WORDS.search(words))


def is_recipients_trouble(code: int, text: str) -> bool:
    """Whether an SMTP answer blames the recipient's address, domain or mailbox, if only for now."""
    words = _words(text)
    about_us = re.search(r"sender|relay|\b[45]\.(?:7\.\d+|4\.5)\b", words)
    return code not in (530, 534, 535, 538) and not about_us and bool(_THEIR_TROUBLE.search(words))


def _words(text: str) -> str:
    # An address such as spam@example.org says nothing about the cause.
    return " ".join(_ADDRESS_OR_LINK.sub(" ", text[:_MAX_TEXT].lower()).split())
