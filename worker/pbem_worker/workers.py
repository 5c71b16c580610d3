"""A Celery worker for each queue, as threads: a slow mail server then delays nothing but mail."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial

from celery import bootsteps

from pbem.services.base.site import Site
from pbem.services.mailroom import claims, resuming
from pbem.services.operating import alerts
from pbem_worker import schedule, tasks
from pbem_worker.app import create, task_name
from pbem_worker.senders import Senders

logger = logging.getLogger(__name__)

# Work that is cut off after this is taken up again when its lease runs out.
GRACE_SECONDS = 10
_RECONNECT_SECONDS = 2


@contextmanager
def running(
    site: Site, queues: Collection[str], *, timers: bool = False
) -> Iterator[list[threading.Thread]]:
    """With `timers` there is no beat: each timer is a thread that runs its own task.

    Leaving waits for the tasks that have begun. The idle threads end with the process.
    """
    stopping, busy = threading.Event(), {queue: threading.Lock() for queue in queues}
    senders = Senders(site, stopping)
    jobs = tasks.by_queue(site, stopping, senders)
    work = {queue: _task(jobs[queue], busy[queue], stopping) for queue in queues}
    own_timers = schedule.timers(site.settings) if timers else {}
    bodies = {
        queue: _repeater(work[queue], own_timers[queue].seconds)
        if queue in own_timers
        else _worker(site, queue, work)
        for queue in queues
    }
    # These must go on without the broker.
    for name, task, seconds in (
        ("leases", senders.renew_leases, claims.lease(site.settings).total_seconds() / 4),
        ("resuming", partial(resuming.look, site), resuming.LOOK_SECONDS),
        ("alerts", alerts.Watch(site).look, alerts.LOOK_SECONDS),
    ):
        bodies[name] = _repeater(tasks.guarded(name, task), seconds)
    threads = [threading.Thread(target=b, name=name, daemon=True) for name, b in bodies.items()]
    for thread in threads:
        thread.start()
    try:
        yield threads
    finally:
        stopping.set()
        deadline = time.monotonic() + GRACE_SECONDS
        for lock in busy.values():
            lock.acquire(timeout=max(deadline - time.monotonic(), 0))
        senders.finish(deadline)


def _task(job: tasks.Task, busy: threading.Lock, stopping: threading.Event) -> tasks.Task:
    def run() -> None:
        with busy:
            if not stopping.is_set():
                job()

    return run


def _repeater(task: tasks.Task, seconds: float) -> Callable[[], None]:
    def repeat() -> None:
        while True:
            task()
            time.sleep(seconds)

    return repeat


class _PauseBeforeReconnecting(bootsteps.StartStopStep):
    """A Redis that lets us connect and then refuses would be asked five times a second."""

    def stop(self, parent: object) -> None:
        # Celery stops its steps while it handles the error, and logs only the error's class.
        logger.warning("Redis cannot be used (%s).", sys.exception())
        time.sleep(_RECONNECT_SECONDS)


def _worker(site: Site, queue: str, work: dict[str, tasks.Task]) -> Callable[[], None]:
    app = create(site.settings)  # The queues that a worker serves are kept on its app.
    for name, task in work.items():  # All of them: Celery looks tasks up in the last worker's app.
        app.task(name=task_name(name), shared=False)(task)
    app.steps["consumer"].add(_PauseBeforeReconnecting)
    worker = app.WorkController(
        pool_cls="solo",
        queues=[queue],
        hostname=f"{queue}@pbem",
        without_heartbeat=True,
        without_gossip=True,
        without_mingle=True,
        use_eventloop=False,  # A process has only one event loop.
    )
    return worker.start
