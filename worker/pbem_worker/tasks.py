"""What is done for a message in each queue."""

import logging
from collections.abc import Callable
from functools import partial

from pbem.inbound import intake
from pbem.services.play import computers
from pbem.services.post import delivery, webhooks
from pbem.services.replay import animations
from pbem.services.site import Queue, Site
from pbem_worker import schedule

logger = logging.getLogger(__name__)

# A task ends after this many rows and wakes its successor, so that a worker can stop soon.
BATCH = 10


def by_queue(site: Site) -> dict[str, Callable[[], None]]:
    one_row: dict[Queue, Callable[[Site], bool]] = {
        Queue.MAIL: partial(delivery.send_next, transport=delivery.transport(site.settings)),
        Queue.INBOUND: intake.handle_next,
        Queue.THINK: computers.think_next,
        Queue.WEBHOOK: webhooks.call_next,
        Queue.DRAW: animations.draw_next,
    }
    jobs: dict[str, Callable[[Site], None]] = {
        **{queue.value: partial(_work_off, queue, do_next) for queue, do_next in one_row.items()},
        **{queue: timer.job for queue, timer in schedule.timers(site.settings).items()},
    }
    return {queue: _task(site, queue, job) for queue, job in jobs.items()}


def _work_off(queue: Queue, do_next: Callable[[Site], bool], site: Site) -> None:
    if all(do_next(site) for _ in range(BATCH)):
        site.wake(queue)


def _task(site: Site, queue: str, job: Callable[[Site], None]) -> Callable[[], None]:
    def run() -> None:
        try:
            job(site)
        except Exception:  # The work is still in the database, and the sweep comes again.
            logger.exception("The task %s failed, and will be tried again.", queue)

    return run
