"""The Celery app. Its messages are only wake-ups: all pending work is in the database."""

from celery import Celery

from pbem.settings import Settings

_IN_MEMORY = {"polling_interval": 0.04}
# Without `max_retries`, a publisher spends seconds on reconnecting even with `retry=False`.
# The read timeout must outlast a worker's BRPOP, which blocks for one second.
_REDIS = {"socket_connect_timeout": 2, "socket_timeout": 3, "max_retries": 0}


def create(settings: Settings) -> Celery:
    app = Celery("pbem", broker=settings.broker_url or "memory://localhost")
    app.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=0,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options=_REDIS if settings.broker_url else _IN_MEMORY,
    )
    # Other threads would otherwise talk to Celery's default app, and its AMQP address.
    app.set_default()
    return app


def task_name(queue: str) -> str:
    return f"pbem.{queue}"
