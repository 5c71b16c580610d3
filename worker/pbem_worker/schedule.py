"""What is done at intervals, and Celery's beat, which orders it in production."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from celery import Celery, beat
from kombu import Producer

from pbem.inbound import imap
from pbem.services import sweep
from pbem.services.site import Site
from pbem.settings import Settings
from pbem_worker.app import task_name

logger = logging.getLogger(__name__)

# Orders that piled up while no worker ran are dropped. It is long, since hosts' clocks differ.
_EXPIRY_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Timer:
    job: Callable[[Site], None]
    seconds: float


def timers(settings: Settings) -> dict[str, Timer]:
    """By the name of their queue."""
    found = {"sweep": Timer(sweep.sweep, 1), "tidy": Timer(sweep.tidy, 600)}
    if settings.imap_url:
        found["imap"] = Timer(imap.poll, settings.imap_seconds)
    return found


def run_beat(app: Celery, settings: Settings) -> None:
    """Returns on Ctrl-C. Every job may run twice, so a second beat does no harm."""
    app.conf.beat_schedule = {
        queue: {
            "task": task_name(queue),
            "schedule": timer.seconds,
            "options": {"queue": queue, "expires": _EXPIRY_SECONDS, "ignore_result": True},
        }
        for queue, timer in timers(settings).items()
    }
    beat.Service(app, scheduler_cls=_Scheduler).start()


class _Scheduler(beat.Scheduler):
    """Unlike Celery's default it keeps no file, which a killed process could leave damaged."""

    def apply_entry(self, entry: beat.ScheduleEntry, producer: Producer | None = None) -> None:
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except beat.SchedulingError as error:  # Celery would log two stack traces a second.
            logger.warning("%s", error)
