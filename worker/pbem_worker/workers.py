"""A Celery worker for each queue, as threads: a slow mail server then delays nothing but mail."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from celery import Celery
from celery.worker import state

from pbem.services.site import Site
from pbem_worker import schedule, tasks
from pbem_worker.app import task_name

# Work that is cut off after this is taken up again when its lease runs out.
GRACE_SECONDS = 10


@contextmanager
def running(
    app: Celery, work: Mapping[str, Callable[[], None]]
) -> Iterator[list[threading.Thread]]:
    for queue, task in work.items():
        app.task(name=task_name(queue), shared=False)(task)
    threads = [_worker(app, queue) for queue in work]
    for thread in threads:
        thread.start()
    try:
        yield threads
    finally:
        # Celery's own signal handler stops its workers so, with this exit code.
        state.should_stop = 0  # type: ignore[assignment]
        deadline = time.monotonic() + GRACE_SECONDS
        for thread in threads:
            thread.join(max(deadline - time.monotonic(), 0))


@contextmanager
def embedded(app: Celery, site: Site) -> Iterator[None]:
    """For `pbem serve`, which has no beat: each timer is a thread that runs its own task."""
    work, stopping = tasks.by_queue(site), threading.Event()

    def repeat(task: Callable[[], None], seconds: float) -> None:
        while not stopping.is_set():
            task()
            stopping.wait(seconds)

    for queue, timer in schedule.timers(site.settings).items():
        arguments = work.pop(queue), timer.seconds
        threading.Thread(target=repeat, args=arguments, name=queue, daemon=True).start()
    with running(app, work):
        try:
            yield
        finally:
            stopping.set()


def _worker(app: Celery, queue: str) -> threading.Thread:
    # The queues that a worker serves are kept on its app, so each needs an app of its own.
    own = Celery(app.main, broker=app.conf.broker_url, set_as_current=False)
    own.conf.update(app.conf.changes or {})
    own.tasks.update(app.tasks)  # All of them: Celery looks tasks up in the last worker's app.
    worker = own.WorkController(
        pool_cls="solo",
        queues=[queue],
        hostname=f"{queue}@pbem",
        without_heartbeat=True,
        without_gossip=True,
        without_mingle=True,
        use_eventloop=False,  # A process has only one event loop.
    )
    return threading.Thread(target=worker.start, name=queue, daemon=True)
