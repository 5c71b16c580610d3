"""What in the site's figures needs the operator, in sentences."""

from collections.abc import Iterator

from pbem.services.operating.figures import LATELY, Figures
from pbem.services.play.outages import OUTAGE
from pbem.settings import Settings

PATIENCE_SECONDS = 600

_UNITS = (("days", 86_400), ("h", 3600), ("min", 60))


def find(figures: Figures, settings: Settings) -> Iterator[str]:
    timers, imap = figures.timers_age_seconds, figures.imap_age_seconds
    if timers is None or timers > OUTAGE.total_seconds():
        broker = " If they run, `pbem doctor` checks Redis." if settings.broker_url else ""
        yield (
            f"The timers have {_not_since(timers, 'run')}:"
            f" start `pbem serve`, or `pbem beat` and `pbem worker`.{broker}"
        )
    if settings.imap_url and (imap is None or imap > PATIENCE_SECONDS + settings.imap_seconds):
        yield f"The IMAP mailbox has {_not_since(imap, 'been read')}: run `pbem doctor`."
    for queue, backlog in figures.queues.items():
        if backlog.oldest_seconds > PATIENCE_SECONDS:
            waited = duration(backlog.oldest_seconds)
            yield f"The {queue} queue has waited for {waited}: see the workers' log."
    if figures.failing_mail:
        yield f"Mails that could not be sent so far: {figures.failing_mail}. See `pbem mail list`."
    if figures.failed_lately:
        yield (
            f"Mails given up in the last {LATELY.days} days: {figures.failed_lately}."
            " See `pbem mail list`."
        )


def duration(seconds: int) -> str:
    fitting = (f"{seconds // size} {unit}" for unit, size in _UNITS if seconds >= 2 * size)
    return next(fitting, f"{seconds} s")


def _not_since(seconds: int | None, done: str) -> str:
    return f"never {done}" if seconds is None else f"not {done} for {duration(seconds)}"
