"""What a command that keeps running needs of the system: a port, memory, a way to be stopped."""

import ctypes
import os
import platform
import signal
import socket
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import click

from pbem.settings import SetupError

PORT = click.IntRange(0, 65535)
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def listening(host: str, port: int, option: str) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        return socket.create_server((host, port), family=family, backlog=1024)
    except (socket.gaierror, UnicodeError):
        why = "unknown host"
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
    raise SetupError(f"Cannot listen on {host}:{port} ({why}): choose another with {option}.")


def give_memory_back() -> None:
    """glibc would keep a heap for each thread, as large as it has ever been (mallopt(3)).

    Python's threads take turns, so they lose little by sharing one. Call it before any starts.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 4 * 2**20)
        libc.mallopt(_M_ARENA_MAX, 1)


def stop_on_signals() -> None:
    """A service manager's SIGTERM then ends a command as cleanly as Ctrl-C."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)


@contextmanager
def stopping_with(threads: Collection[threading.Thread]) -> Iterator[None]:
    """Better to be restarted than to look alive with a queue that nobody serves."""
    left = threading.Event()
    ended: list[str] = []

    def watch() -> None:
        while not ended and not left.wait(1):
            ended.extend(thread.name for thread in threads if not thread.is_alive())
        if ended:
            os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=watch, name="watch", daemon=True).start()
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        left.set()
    if ended:
        raise click.ClickException(f"The worker for {ended[0]} has stopped; the log says why.")
