"""What a command that keeps running needs of the system: a port, and a way to be stopped."""

import os
import signal
import socket

import click

from pbem.settings import SetupError

PORT = click.IntRange(0, 65535)


def listening(host: str, port: int, option: str) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        return socket.create_server((host, port), family=family, backlog=1024)
    except (socket.gaierror, UnicodeError):
        why = "unknown host"
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
    raise SetupError(f"Cannot listen on {host}:{port} ({why}): choose another with {option}.")


def stop_on_signals() -> None:
    """A service manager's SIGTERM then ends a command as cleanly as Ctrl-C."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
