"""Sends a mail from the mailbox to itself, and waits for it."""

from dataclasses import replace

from pbem.i18n import _
from pbem.inbound.transport import imap, probe
from pbem.mail.smtp import NotSentError
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Site
from pbem.settings import NAME, Settings
from pbem.setup.logins import Login
from pbem.store.columns import new_token

SECONDS = 60


def send(site: Site, login: Login, seconds: float) -> str | None:
    """Returns a warning if it was filed as spam, which is no reason to stop."""
    address, key = login.mailbox.address, new_token()
    settings = Settings(
        smtp_url=login.smtp,
        imap_url=login.imap,
        mail_from=address,
        plain_addresses=True,
        mail_only=True,
    )
    site = replace(site, settings=settings)
    text = _("This mail shows that your mailbox can host Stein der Weisen. You can delete it.")
    try:
        probe.send(site, key, "doctor", _("Test mail from %(name)s", name=NAME), text)
        place = probe.arrival(site, key, seconds)
    except NotSentError as error:
        # The server's own words. Ours would name variables, which this host has never seen.
        said = getattr(error.__cause__, "smtp_error", b"").decode(errors="replace")
        raise RefusedError(
            _(
                "The password is right, but the provider did not take a mail from %(address)s."
                " It said: %(answer)s",
                address=address,
                answer=" ".join(said.split())[:300] or error,
            )
        ) from None
    except imap.MailboxError:
        raise RefusedError(
            _("The connection to %(host)s broke. Please try again.", host=login.imap.host)
        ) from None
    if place is None:
        raise RefusedError(
            _(
                "The test mail was sent, but has not arrived. Check that %(address)s is not full,"
                " and that no filter or forwarding takes mail out of its inbox. Then try again.",
                address=address,
            )
        )
    if place is probe.Place.SPAM:
        return _(
            "The test mail landed in your spam folder. Replies are read there too, but mark it as"
            " “not spam”, and tell your guests to look into theirs."
        )
    return None
