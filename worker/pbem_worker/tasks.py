"""What is done for a message in each queue."""

import logging
from collections.abc import Callable
from functools import partial
from threading import Event

from pbem.inbound.transport import intake
from pbem.services.base.site import Queue, Site
from pbem.services.notify import call_queue
from pbem.services.play import computers
from pbem.services.replay import animations
from pbem.services.review import making
from pbem.services.tournaments import course
from pbem.settings import Settings
from pbem_worker import schedule
from pbem_worker.senders import Senders

logger = logging.getLogger(__name__)

# A task ends after this many rows and wakes its successor, which any idle worker may take.
BATCH = 10

Task = Callable[[], None]


def queues(settings: Settings) -> list[str]:
    return [*(queue.value for queue in Queue), *schedule.timers(settings)]


def by_queue(site: Site, stopping: Event, senders: Senders) -> dict[str, Task]:
    """Once `stopping` is set, no further row is begun."""
    one_row: dict[Queue, Callable[[Site], bool]] = {
        Queue.INBOUND: intake.handle_next,
        Queue.THINK: lambda site: any([course.step_next(site), computers.think_next(site)]),
        Queue.WEBHOOK: call_queue.call_next,
        # Reviews go first, since the last mails of a game wait for theirs.
        Queue.DRAW: lambda site: making.review_next(site) or animations.draw_next(site),
    }

    def work_off(queue: Queue, site: Site) -> None:
        if all(not stopping.is_set() and one_row[queue](site) for _ in range(BATCH)):
            site.wake(queue)

    jobs: dict[str, Callable[[Site], None]] = {
        Queue.MAIL.value: lambda _site: senders.wake(),
        **{queue.value: partial(work_off, queue) for queue in one_row},
        **{queue: timer.job for queue, timer in schedule.timers(site.settings).items()},
    }
    return {queue: guarded(queue, partial(job, site)) for queue, job in jobs.items()}


def guarded(name: str, task: Task) -> Task:
    def run() -> None:
        try:
            task()
        except Exception:  # The work is still in the database, and the sweep comes again.
            logger.exception("The task %s failed, and will be tried again.", name)

    return run
