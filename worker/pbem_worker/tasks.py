"""One task for each queue, which works off what is due."""

from collections.abc import Callable

from celery import Celery

from pbem.inbound import intake
from pbem.services.play import computers
from pbem.services.post import delivery, webhooks
from pbem.services.replay import animations
from pbem.services.site import Queue, Site
from pbem_worker.app import task_name

# A task ends after this many rows and wakes its successor, so that a worker can stop soon.
BATCH = 10


def register(app: Celery, site: Site) -> None:
    transport = delivery.transport(site.settings)
    work: dict[Queue, Callable[[], bool]] = {
        Queue.MAIL: lambda: delivery.send_next(site, transport),
        Queue.INBOUND: lambda: intake.handle_next(site),
        Queue.WEBHOOK: lambda: webhooks.call_next(site),
        Queue.DRAW: lambda: animations.draw_next(site),
        Queue.THINK: lambda: computers.think_next(site),
    }
    for queue, do_next in work.items():
        app.task(name=task_name(queue), shared=False)(_task(site, queue, do_next))


def _task(site: Site, queue: Queue, do_next: Callable[[], bool]) -> Callable[[], None]:
    def work_off() -> None:
        if all(do_next() for _ in range(BATCH)):
            site.wake(queue)

    return work_off
