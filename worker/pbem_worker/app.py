"""The Celery app. Its messages are only wake-ups: all pending work is in the database."""

from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError

from pbem.settings import Settings

_IN_MEMORY = {"polling_interval": 0.04}
# Without `max_retries`, a publisher spends seconds on reconnecting even with `retry=False`.
# The read timeout must outlast a worker's BRPOP, which blocks for one second.
_REDIS = {"socket_connect_timeout": 2, "socket_timeout": 3, "max_retries": 0}


def create(settings: Settings) -> Celery:
    app = Celery("pbem", broker=settings.broker_url or "memory://localhost")
    app.conf.update(
        task_ignore_result=True,
        result_expires=None,  # Or beat would order a daily clean-up, which no worker takes.
        task_publish_retry=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=0,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,  # A Redis that is full, or cannot save, refuses writes.
        broker_transport_options=_REDIS if settings.broker_url else _IN_MEMORY,
    )
    # Other threads would otherwise talk to Celery's default app, and its AMQP address.
    app.set_default()
    return app


def task_name(queue: str) -> str:
    return f"pbem.{queue}"


def order(app: Celery, queue: str) -> None:
    """Raises `OperationalError` if the broker is away.

    A message that still waits will find the new work too. Others behind it would pile up for as
    long as the workers are busy or gone.
    """
    try:
        with app.producer_or_acquire() as producer:
            if not producer.channel.queue_declare(queue).message_count:
                app.send_task(task_name(queue), queue=queue, ignore_result=True, producer=producer)
    except RedisError as error:  # Celery translates only those of sending.
        raise OperationalError(str(error)) from error
