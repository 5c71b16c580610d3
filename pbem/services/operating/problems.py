"""What in the site's figures needs the operator, in sentences."""

from collections.abc import Iterator

from pbem.services.base.site import Queue
from pbem.services.base.uptime import OUTAGE
from pbem.services.mailroom import daily_limit
from pbem.services.operating import daily_backups
from pbem.services.operating.figures import LATELY, Figures
from pbem.settings import Settings

PATIENCE_SECONDS = 600

_UNITS = (("days", 86_400), ("h", 3600), ("min", 60))


def find(figures: Figures, settings: Settings) -> dict[str, str]:
    """By a topic, which stays the same for as long as a problem lasts."""
    return dict(_find(figures, settings))


def of_sender(settings: Settings) -> str | None:
    if settings.mail_from or settings.imap_url or not settings.login_is_in_doubt:
        return None
    return (
        f"The SMTP login may not be a mailbox, so mail is sent as {settings.sender_address}:"
        " set PBEM_MAIL_FROM to the address that replies should go to."
    )


def _find(figures: Figures, settings: Settings) -> Iterator[tuple[str, str]]:
    timers, imap = figures.timers_age_seconds, figures.imap_age_seconds
    if figures.hold:
        yield "hold", figures.hold
    elif timers is None or timers > OUTAGE.total_seconds():
        broker = " If they run, `pbem doctor` checks Redis." if settings.broker_url else ""
        start = "start `pbem serve`, or `pbem beat` and `pbem worker`"
        yield "timers", f"The timers have {_not_since(timers, 'run')}: {start}.{broker}"
    if sender := of_sender(settings):
        yield "sender", sender
    if settings.imap_url and (imap is None or imap > PATIENCE_SECONDS + settings.imap_seconds):
        yield "imap", f"The IMAP mailbox has {_not_since(imap, 'been read')}: run `pbem doctor`."
    if figures.backup_trouble and daily_backups.folder(settings):
        again = "It is tried again each hour, or at once by `pbem backup`."
        yield "backup", f"The daily backup failed. {figures.backup_trouble} {again}"
    limit, waiting = settings.daily_mail_limit, figures.queues[Queue.MAIL].due
    at_limit = limit and waiting and daily_limit.is_reached(figures.sent_today, limit)
    if at_limit:
        reached = f"PBEM_DAILY_MAIL_LIMIT ({limit}) is reached"
        yield "limit", f"{reached}. Mails that wait, with their clocks: {waiting}."
    for queue, backlog in figures.queues.items():
        if backlog.oldest_seconds > PATIENCE_SECONDS and not (at_limit and queue is Queue.MAIL):
            waited = duration(backlog.oldest_seconds)
            yield queue, f"The {queue} queue has waited for {waited}: see the workers' log."
    counted = {
        "failing": ("Mails that could not be sent so far", figures.failing_mail),
        "given-up": (f"Mails given up in the last {LATELY.days} days", figures.failed_lately),
        "unreachable": (
            "Players whom mail does not reach, and whose games wait",
            figures.unreachable_players,
        ),
    }
    for topic, (what, count) in counted.items():
        if count:
            yield topic, f"{what}: {count}. See `pbem mail list`."


def duration(seconds: int) -> str:
    fitting = (f"{seconds // size} {unit}" for unit, size in _UNITS if seconds >= 2 * size)
    return next(fitting, f"{seconds} s")


def _not_since(seconds: int | None, done: str) -> str:
    return f"never {done}" if seconds is None else f"not {done} for {duration(seconds)}"
