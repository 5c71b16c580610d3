"""Which sites have a domain of their own, and what is checked for them."""

from collections.abc import Callable
from functools import partial

from email_validator import EmailNotValidError, validate_email

from pbem.mail.addresses import Addresses
from pbem.servers import is_local
from pbem.settings import Settings
from pbem.setup import providers
from pbem.setup.domain import dkim, dmarc, mx, spf

_CHECKS = {"MX": mx.check, "SPF": spf.check, "DKIM": dkim.check, "DMARC": dmarc.check}


def of(settings: Settings) -> dict[str, Callable[[], str]]:
    """There are none where the records of the sender's domain are somebody else's to keep."""
    domain = Addresses(settings).domain
    if not _is_own(settings, domain):
        return {}
    return {kind: partial(check, settings, domain) for kind, check in _CHECKS.items()}


def _is_own(settings: Settings, domain: str) -> bool:
    if not settings.smtp_url or providers.of(domain) or not _is_public(domain):
        return False
    if settings.dkim_key:
        return True
    if settings.imap_url:  # It may be a mailbox at a provider that we do not know.
        ours, site = f".{domain}", f".{settings.host.removeprefix('www.')}"
        return ours.endswith(site) or site.endswith(ours)
    return settings.mail_only or not is_local(settings.host)


def _is_public(domain: str) -> bool:
    """Not a number, nor a name like localhost or nas.local."""
    try:
        validate_email(f"postmaster@{domain}", check_deliverability=False)
    except EmailNotValidError:
        return False
    return True
