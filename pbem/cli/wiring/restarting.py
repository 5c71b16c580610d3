"""`pbem serve` starts anew when the saved settings change, and keeps its ports meanwhile."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from pbem import settings as environment
from pbem.cli.wiring import process
from pbem.settings import Settings, SetupError
from pbem.setup import autostart

logger = logging.getLogger(__name__)

_HANDED_ON = "_PBEM_SOCKETS"
# Time for the browser that has saved them to fetch its next page.
_GRACE_SECONDS = 2


class Ports(NamedTuple):
    web: socket.socket
    mail: socket.socket

    @property
    def options(self) -> list[str]:
        return [
            *("--port", str(self.web.getsockname()[1])),
            *("--mail-port", str(self.mail.getsockname()[1])),
        ]

    def copy(self) -> "Ports":
        return Ports(self.web.dup(), self.mail.dup())


def ports(host: str, port: int, mail_host: str, mail_port: int) -> Ports:
    if handed_on := os.environ.pop(_HANDED_ON, None):
        return Ports(*(socket.socket(fileno=int(number)) for number in handed_on.split()))
    return Ports(
        process.listening(host, port, "--host or --port"),
        process.listening(mail_host, mail_port, "--mail-host or --mail-port"),
    )


@contextmanager
def watching(settings: Settings, changed: threading.Event) -> Iterator[None]:
    """Interrupts the main thread once other settings are saved, and sets `changed`."""
    left = threading.Event()

    def watch() -> None:
        complaint = None
        while not left.wait(1):
            try:
                differs = environment.saved_in(settings.data_dir) and environment.load() != settings
                if differs and not left.wait(_GRACE_SECONDS):
                    changed.set()
                    signal.raise_signal(signal.SIGINT)
                    return
            except SetupError as error:
                if complaint != (complaint := str(error)):
                    logger.error("The service goes on with the settings that it has: %s", error)

    threading.Thread(target=watch, name="settings", daemon=True).start()
    try:
        yield
    finally:
        left.set()


def serve_anew(held: Ports, *options: str) -> NoReturn:
    """In place of this process, since Celery's threads end only with it."""
    command = autostart.serve_command(*options, *held.options)
    sys.stdout.flush()
    if sys.platform == "win32":  # There a process cannot become another.
        for each in held:
            each.close()
        subprocess.Popen(command)
        sys.exit()
    for each in held:
        each.set_inheritable(True)
    numbers = " ".join(str(each.fileno()) for each in held)
    os.execve(command[0], command, os.environ | {_HANDED_ON: numbers})
