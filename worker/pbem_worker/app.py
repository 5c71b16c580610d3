"""The Celery app. Its messages are only wake-ups: all pending work is in the database."""

import logging
from collections.abc import Callable

from celery import Celery
from kombu.exceptions import OperationalError

from pbem.services.site import Queue
from pbem.settings import Settings

logger = logging.getLogger(__name__)


def create(settings: Settings) -> Celery:
    app = Celery("pbem", broker=settings.broker_url or "memory://localhost")
    in_memory = app.conf.broker_url.startswith("memory")
    app.conf.update(
        task_ignore_result=True,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=0,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options=(
            {"polling_interval": 0.04} if in_memory else {"socket_connect_timeout": 2}
        ),
    )
    # Other threads would otherwise talk to Celery's default app, and its AMQP address.
    app.set_default()
    return app


def task_name(queue: Queue) -> str:
    return f"pbem.{queue}"


def waker(app: Celery) -> Callable[[Queue], None]:
    def wake(queue: Queue) -> None:
        try:
            app.send_task(task_name(queue), queue=queue.value, retry=False, ignore_result=True)
        except OperationalError as error:
            logger.warning("The broker is away (%s); the sweep will find the work.", error)

    return wake
