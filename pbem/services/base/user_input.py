"""Reads the names, titles and addresses that people type."""

import re
import unicodedata
from dataclasses import dataclass, field
from email.utils import unquote
from string import punctuation

from email_validator import EmailNotValidError, validate_email

from pbem.i18n import _
from pbem.search.computer import Level
from pbem.services.base.errors import RefusedError

MAX_NAME = 40
MAX_TITLE = 60
MAX_GUEST_LIST = 2000

# Marks that would reverse the text around them, and spaces that cannot be seen.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Letters and symbols that are drawn as a blank.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
_JOINING = "and", "und", "&"
# A surname before its comma has no dot, so that an address without its "@" is not taken for one.
_SURNAME = r"(?:[^\W\d][\w'’-]*[^\S\n]){0,2}[^\W\d][\w'’-]*,[^\S\n]*(?=[^\s<])"
_WORDS = r"""(?:[^\s,;<>@:"]+(?:[^\S\n]+|(?=<))){0,6}"""
# An address in brackets with the name before it, or else any word.
_GUEST = re.compile(
    rf"""(?!(?:{"|".join(_JOINING)}|(?i:bot),?)\s)(?:["'][^"\n<]*["']\s*|(?:{_SURNAME})?{_WORDS})"""
    r"<[^<>\n]*>|[^\s,;]+"
)


@dataclass(frozen=True, slots=True)
class Contact:
    address: str
    name: str
    guessed: bool = field(default=False, compare=False)
    """The name was made from the address, and serves only until somebody gives one."""


def one_line(text: str) -> str:
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    visible = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return " ".join("".join(visible).split())


def name(text: str) -> str:
    cleaned = one_line(text)
    if not _shows(cleaned):
        raise RefusedError(_("Please give a name that the others will see."))
    if len(cleaned) > MAX_NAME:
        raise RefusedError(_("A name has at most %(limit)s characters.", limit=MAX_NAME))
    return cleaned


def title(text: str) -> str:
    cleaned = one_line(text)
    if len(cleaned) > MAX_TITLE:
        raise RefusedError(_("A title has at most %(limit)s characters.", limit=MAX_TITLE))
    return cleaned


def contact(text: str, *, name: str = "") -> Contact:
    """From "ben@example.org", or from "Ben <ben@example.org>" as a mail program copies it."""
    text = one_line(text[:MAX_GUEST_LIST])
    given, bracket, rest = text.rpartition("<")
    bare = rest.strip(" .,;").removesuffix(">").strip().removeprefix("mailto:")
    try:
        checked = validate_email(
            bare, check_deliverability=False, allow_smtputf8=False, test_environment=True
        )
    except EmailNotValidError:
        raise RefusedError(
            _("“%(text)s” is not an email address like name@example.org.", text=text[:80])
        ) from None
    address = (checked.ascii_email or "").lower()
    if not bracket:
        return called(address, name)
    # A header's parser would end the name at the comma of "Müller, Hans".
    given = unquote(given.strip()).strip("'")
    return called(address, given if given.strip(punctuation) else "")


def called(address: str, given: str) -> Contact:
    """For an address that is known to be one. A name that will not do gives way to a guess."""
    given = one_line(given)
    if _shows(given) and "@" not in given:
        return Contact(address, given[:MAX_NAME])
    # Others will see the name, so it must not give the address away.
    first_word = re.split("[^a-z]+", address.partition("@")[0])[0].capitalize()
    return Contact(address, first_word[:MAX_NAME] or "?", guessed=True)


def guests(text: str) -> list[Contact | Level]:
    """Addresses and computer players ("bot:strong"), however they are separated."""
    if len(text) > MAX_GUEST_LIST:
        raise RefusedError(
            _("A list of addresses has at most %(limit)s characters.", limit=MAX_GUEST_LIST)
        )
    items = _GUEST.findall(_INVISIBLE.sub("", text))
    return [guest(item) for item in items if item.lower() not in _JOINING]


def named_guests(text: str, called: str) -> list[Contact | Level]:
    """From a row of a form, in which a name may stand beside the address."""
    found = guests(text)
    if not one_line(called):
        return found
    if len(found) != 1 or isinstance(found[0], Level):
        raise RefusedError(_("“%(name)s” needs exactly one email address.", name=name(called)))
    return [contact(found[0].address, name=name(called))]


def guest(text: str) -> Contact | Level:
    return level(text[4:]) if text.lower().startswith("bot:") else contact(text)


def level(text: str) -> Level:
    try:
        return Level(text.lower())
    except ValueError:
        raise RefusedError(
            _(
                "There is no computer player “%(text)s”: choose easy, medium, strong or master.",
                text=text[:20],
            )
        ) from None


def _shows(text: str) -> bool:
    return any(unicodedata.category(each)[0] not in "CMZ" and each not in _FILLERS for each in text)
