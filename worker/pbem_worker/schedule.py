"""What is done at intervals, and Celery's beat, which orders it in production."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from celery import Celery, beat
from kombu import Producer
from kombu.exceptions import OperationalError

from pbem.inbound.transport import imap
from pbem.services.base.site import Site
from pbem.services.operating import daily_backups, sweep
from pbem.settings import Settings
from pbem_worker.app import order, task_name

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Timer:
    job: Callable[[Site], None]
    seconds: float


def timers(settings: Settings) -> dict[str, Timer]:
    """By the name of their queue."""
    found = {"sweep": Timer(sweep.sweep, 1), "tidy": Timer(_tidy_and_back_up, 600)}
    if settings.imap_url:
        found["imap"] = Timer(imap.poll, settings.imap_seconds)
    return found


def _tidy_and_back_up(site: Site) -> None:
    sweep.tidy(site)
    daily_backups.make_if_due(site)


def run_beat(app: Celery, settings: Settings) -> None:
    """Returns on Ctrl-C. Every job may run twice, so a second beat does no harm."""
    app.conf.beat_schedule = {
        queue: {"task": task_name(queue), "schedule": timer.seconds}
        for queue, timer in timers(settings).items()
    }
    beat.Service(app, scheduler_cls=_Scheduler).start()


class _Scheduler(beat.Scheduler):
    """Unlike Celery's default it keeps no file, which a killed process could leave damaged."""

    def apply_entry(self, entry: beat.ScheduleEntry, producer: Producer | None = None) -> None:
        queue = str(entry.name)
        try:
            order(self.app, queue)
        except OperationalError as error:  # Celery would log two stack traces a second.
            logger.warning("Redis is away (%s); %s was not ordered.", error, queue)
