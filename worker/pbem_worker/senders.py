"""Sends mail over several kept connections, each in a thread for as long as there is work."""

import logging
import threading
import time

from pbem.mail.smtp import NoConnectionError, Transport
from pbem.services.base.site import Site
from pbem.services.mailroom import claims, delivery

logger = logging.getLogger(__name__)

# For a connection that the server refuses while it serves others.
REST_SECONDS = 30


class Senders:
    def __init__(self, site: Site, stopping: threading.Event) -> None:
        self._site, self._stopping = site, stopping
        settings = site.settings
        count = settings.smtp_connections if settings.smtp_url else 1
        self._changed = threading.Condition()
        # The last is used first, so a quiet site keeps one connection.
        self._idle = [delivery.transport(settings) for _ in range(count)]
        self._connected: set[Transport] = set()
        self._in_hand: set[int] = set()

    def wake(self) -> None:
        """Puts one more connection to work. Each that finds a mail does the same."""
        with self._changed:
            if self._idle and not self._stopping.is_set():
                work = self._idle.pop()
                threading.Thread(target=self._work, args=[work], name="sender", daemon=True).start()

    def renew_leases(self) -> None:
        if in_hand := list(self._in_hand):
            claims.renew(self._site, in_hand)

    def finish(self, deadline: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._in_hand, deadline - time.monotonic())

    def _work(self, transport: Transport) -> None:
        try:
            while claim := self._claim():
                self.wake()
                if not self._send(claim, transport) and self._connected:
                    self._stopping.wait(REST_SECONDS)
                    break
        except Exception:  # The work is still in the database, and the sweep comes again.
            logger.exception("The task mail failed, and will be tried again.")
        finally:
            with self._changed:
                self._idle.insert(len(self._idle) if transport in self._connected else 0, transport)

    def _claim(self) -> claims.Claim | None:
        with self._changed:
            claim = None if self._stopping.is_set() else claims.take(self._site, self._in_hand)
            if claim:
                self._in_hand.add(claim.mail_id)
            return claim

    def _send(self, claim: claims.Claim, transport: Transport) -> bool:
        """False if the server gave no connection."""
        try:
            trouble = delivery.send(self._site, claim, transport)
        finally:
            with self._changed:
                self._in_hand.remove(claim.mail_id)
                self._changed.notify_all()
        if trouble is None:
            self._connected.add(transport)
        elif isinstance(trouble, NoConnectionError):
            self._connected.discard(transport)
        return not isinstance(trouble, NoConnectionError)
