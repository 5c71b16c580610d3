"""A Celery worker for each queue, as threads: a slow mail server then delays nothing but mail."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from celery import Celery
from celery.worker import state
from celery.worker.consumer import Consumer

from pbem.services.base.site import Queue, Site
from pbem_worker import schedule, tasks
from pbem_worker.app import create, task_name

logger = logging.getLogger(__name__)

# Work that is cut off after this is taken up again when its lease runs out.
GRACE_SECONDS = 10
_RECONNECT_SECONDS = 2


@contextmanager
def running(
    site: Site, queues: Collection[str], *, timers: bool = False
) -> Iterator[list[threading.Thread]]:
    """With `timers` there is no beat: each timer is a thread that runs its own task."""
    app, stopping = create(site.settings), threading.Event()
    work = tasks.by_queue(site, stopping)
    own_timers = schedule.timers(site.settings) if timers else {}
    consumed = [queue for queue in queues if queue not in own_timers]
    for queue in consumed:
        app.task(name=task_name(queue), shared=False)(work[queue])
    threads = [_worker(app, queue) for queue in consumed]
    for queue, timer in own_timers.items():
        arguments = work[queue], timer.seconds, stopping
        threads.append(threading.Thread(target=_repeat, args=arguments, name=queue, daemon=True))
    for thread in threads:
        thread.start()
    try:
        yield threads
    finally:
        stopping.set()
        # Celery's own signal handler stops its workers so, with this exit code.
        state.should_stop = 0  # type: ignore[assignment]
        _join(site, threads)


def _join(site: Site, threads: list[threading.Thread]) -> None:
    """Celery would keep an idle worker waiting for a message for up to four more seconds."""
    deadline = time.monotonic() + GRACE_SECONDS
    while time.monotonic() < deadline and (left := {t.name for t in threads if t.is_alive()}):
        for queue in left.intersection(Queue):
            site.wake(Queue(queue))
        time.sleep(0.05)


def _repeat(task: Callable[[], None], seconds: float, stopping: threading.Event) -> None:
    while not stopping.is_set():
        task()
        stopping.wait(seconds)


class _Consumer(Consumer):
    def on_connection_error_after_connected(self, exc: Exception) -> None:
        """A Redis that lets us connect and then refuses would be asked five times a second."""
        super().on_connection_error_after_connected(exc)
        logger.warning("Redis cannot be used (%s).", exc)  # Celery names only the error's class.
        time.sleep(_RECONNECT_SECONDS)


def _worker(app: Celery, queue: str) -> threading.Thread:
    # The queues that a worker serves are kept on its app, so each needs an app of its own.
    own = Celery(app.main, broker=app.conf.broker_url, set_as_current=False)
    own.conf.update(app.conf.changes or {})
    own.tasks.update(app.tasks)  # All of them: Celery looks tasks up in the last worker's app.
    worker = own.WorkController(
        pool_cls="solo",
        consumer_cls=_Consumer,
        queues=[queue],
        hostname=f"{queue}@pbem",
        without_heartbeat=True,
        without_gossip=True,
        without_mingle=True,
        use_eventloop=False,  # A process has only one event loop.
    )
    return threading.Thread(target=worker.start, name=queue, daemon=True)
