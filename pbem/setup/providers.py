"""The large providers: their servers, and what each wants before it lets a program in."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from pbem.i18n import N_, _

USUAL_DAILY_LIMIT = 400

_APP_PASSWORD = N_(
    "%(provider)s does not take your usual password here. Make an app password in your"
    " account's security settings, and give that one."
)
_TWO_STEPS = N_(
    "%(provider)s does not take your usual password here. Turn on two-step verification, make an"
    " app password, and give that one."
)
_ALLOW_IMAP = N_(
    "First allow POP3 and IMAP in the mail settings of %(provider)s. Then give your usual"
    " password, or an app password if you use two-factor sign-in."
)
_MAIL_PASSWORD = N_(
    "%(provider)s does not take your usual password here. Set a “Passwort für E-Mail-Programme”"
    " in your account, and give that one."
)
_USUAL = N_("%(provider)s takes your usual password, or an app password if you have made one.")
_NO_PASSWORDS = N_(
    "%(provider)s lets no program sign in with a password, so this mailbox cannot host games."
    " Use one elsewhere, such as a new one at GMX or Gmail. You can still play from this address."
)


@dataclass(frozen=True, slots=True)
class Provider:
    name: str
    domains: str
    needs: str
    imap: str = ""
    smtp: str = ""
    help_url: str = ""
    daily_limit: int = USUAL_DAILY_LIMIT
    """A fifth below the provider's, since the mailbox's owner writes mail too."""
    imap_user: str = "{address}"

    @property
    def advice(self) -> str:
        return _(self.needs, provider=self.name)


PROVIDERS = (
    Provider(
        "Gmail",
        "gmail.com googlemail.com",
        _TWO_STEPS,
        "imap.gmail.com",
        "smtp.gmail.com",
        "https://myaccount.google.com/apppasswords",
    ),
    Provider("GMX", "gmx.de gmx.net gmx.at gmx.ch", _ALLOW_IMAP, "imap.gmx.net", "mail.gmx.net"),
    Provider(
        "GMX", "gmx.com gmx.us gmx.co.uk gmx.fr gmx.es", _ALLOW_IMAP, "imap.gmx.com", "mail.gmx.com"
    ),
    Provider(
        "WEB.DE",
        "web.de",
        _ALLOW_IMAP,
        "imap.web.de",
        "smtp.web.de",
        "https://hilfe.web.de/pop-imap/einschalten.html",
    ),
    Provider(
        "iCloud",
        "icloud.com me.com mac.com",
        _TWO_STEPS,
        "imap.mail.me.com",
        "smtp.mail.me.com:587",
        "https://account.apple.com",
        daily_limit=800,
        imap_user="{local}",
    ),
    Provider(
        "Yahoo",
        "yahoo.com yahoo.de yahoo.co.uk yahoo.fr ymail.com",
        _APP_PASSWORD,
        "imap.mail.yahoo.com",
        "smtp.mail.yahoo.com",
    ),
    Provider(
        "T-Online",
        "t-online.de magenta.de",
        _MAIL_PASSWORD,
        "secureimap.t-online.de",
        "securesmtp.t-online.de",
        daily_limit=80,
    ),
    Provider(
        "Posteo",
        "posteo.de posteo.net posteo.at posteo.ch posteo.eu posteo.org",
        _USUAL,
        "posteo.de",
        "posteo.de",
    ),
    Provider("mailbox.org", "mailbox.org", _USUAL, "imap.mailbox.org", "smtp.mailbox.org"),
    Provider(
        "Fastmail",
        "fastmail.com fastmail.fm",
        _APP_PASSWORD,
        "imap.fastmail.com",
        "smtp.fastmail.com",
    ),
    Provider(
        "Outlook.com",
        "outlook.com outlook.?? hotmail.com hotmail.?? hotmail.co.uk live.com live.de live.at"
        " live.co.uk msn.com",
        _NO_PASSWORDS,
    ),
    Provider("Proton Mail", "proton.me protonmail.com pm.me", _NO_PASSWORDS),
)


def of(domain: str) -> Provider | None:
    fitting = (
        provider
        for provider in PROVIDERS
        if any(fnmatchcase(domain, pattern) for pattern in provider.domains.split())
    )
    return next(fitting, None)
