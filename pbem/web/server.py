"""Gunicorn, set up for this site."""

import socket
from collections.abc import Callable

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from pbem.web import giving_way

AT_ONCE = 4


class _Log(Logger):  # type: ignore[misc]
    """Gunicorn quotes paths in its errors, so its lines must pass through our formatter."""

    def setup(self, config: object) -> None:
        super().setup(config)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


def run(build: Callable[[], Flask], listening: socket.socket, processes: int) -> None:
    """Each of the processes builds an app of its own. Ends the program on SIGINT or SIGTERM."""
    options = {
        "bind": f"fd://{listening.detach()}",
        "workers": processes,
        "worker_class": "gthread",
        "threads": AT_ONCE + giving_way.WATCHERS,
        "graceful_timeout": 10,
        # Longer than a proxy keeps an idle connection, so it never sends into one being closed.
        "keepalive": 130,
        "logger_class": _Log,
        "control_socket_disable": True,
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            return build()

    Server().run()
