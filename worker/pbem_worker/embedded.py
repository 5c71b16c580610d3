"""Workers and timers as threads of one process, for `pbem serve`."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from celery import Celery
from celery.worker import state

from pbem.inbound import imap
from pbem.services import sweep
from pbem.services.site import Queue, Site
from pbem_worker import tasks

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
TIDY_SECONDS = 3600
# Work that is cut off after this is taken up again when its lease runs out.
GRACE_SECONDS = 10


@contextmanager
def running(app: Celery, site: Site) -> Iterator[None]:
    tasks.register(app, site)
    stopping = threading.Event()
    timers: dict[Callable[[Site], None], float] = {
        sweep.sweep: SWEEP_SECONDS,
        sweep.tidy: TIDY_SECONDS,
    }
    if site.settings.imap_url:
        timers[imap.poll] = site.settings.imap_seconds
    # A thread for each queue: neither thinking nor a slow mail server delays the others.
    threads = [_worker(app, queue) for queue in Queue]
    threads += [_timer(job, site, seconds, stopping) for job, seconds in timers.items()]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        # Celery's own signal handler stops its workers so, with this exit code.
        state.should_stop = 0  # type: ignore[assignment]
        deadline = time.monotonic() + GRACE_SECONDS
        for thread in threads:
            thread.join(max(deadline - time.monotonic(), 0))


def _worker(app: Celery, queue: Queue) -> threading.Thread:
    # The queues that a worker serves are kept on its app, so each needs an app of its own.
    own = Celery(app.main, broker=app.conf.broker_url, set_as_current=False)
    own.conf.update(app.conf.changes or {})
    own.tasks.update(app.tasks)
    worker = own.WorkController(
        pool_cls="solo",
        queues=[queue.value],
        hostname=f"{queue}@embedded",
        without_heartbeat=True,
        without_gossip=True,
        without_mingle=True,
        use_eventloop=False,
    )
    return threading.Thread(target=worker.start, name=queue.value, daemon=True)


def _timer(
    job: Callable[[Site], None], site: Site, seconds: float, stopping: threading.Event
) -> threading.Thread:
    def repeat() -> None:
        while not stopping.is_set():
            try:
                job(site)
            except Exception:
                logger.exception("%s failed, and will be tried again.", job.__name__)
            stopping.wait(seconds)

    return threading.Thread(target=repeat, name=job.__name__, daemon=True)
