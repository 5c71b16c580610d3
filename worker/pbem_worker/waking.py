"""Tells the workers that there is work, as soon and as seldom as is useful."""

import logging
import threading
import time
from collections import defaultdict

from celery import Celery
from kombu.exceptions import OperationalError

from pbem.services.base.site import Queue
from pbem_worker.app import order

logger = logging.getLogger(__name__)

# A task works off all that is due, so in a rush one message serves many moves.
GAP_SECONDS = 0.1
# A broker that hangs must not slow every move.
REST_SECONDS = 5


class Waker:
    """The first call for a queue is sent at once, and those soon after it together, later."""

    def __init__(self, app: Celery) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._sent_at: dict[Queue, float] = defaultdict(float)
        self._resting_until = 0.0

    def __call__(self, queue: Queue) -> None:
        now = time.monotonic()
        with self._lock:
            if now < max(self._sent_at[queue], self._resting_until):
                return  # A message is about to be sent, or none can be.
            at = self._sent_at[queue] = max(now, self._sent_at[queue] + GAP_SECONDS)
        if at > now:
            threading.Timer(at - now, self._send, [queue]).start()
        else:
            self._send(queue)

    def _send(self, queue: Queue) -> None:
        try:
            order(self._app, queue.value)
        except OperationalError as error:
            self._resting_until = time.monotonic() + REST_SECONDS
            logger.warning("Redis is away (%s); the sweep will find the work.", error)
