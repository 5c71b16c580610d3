"""Real servers for tests: each an instance of the test's own, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

import pytest

AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def missing(reason):
    """CI installs every program, so there a skip would hide a fault."""
    if os.environ.get("PBEM_TEST_REQUIRE_PROGRAMS"):
        pytest.fail(reason)
    pytest.skip(reason)


def needs_a_program():
    """Whatever starts or uses a browser or a server calls this, so `make check` needs no list."""
    if os.environ.get("PBEM_TEST_WITHOUT_PROGRAMS"):
        pytest.skip("needs a program, so only `make test` runs it")


def program(*names):
    needs_a_program()
    folders = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
    path = os.pathsep.join([*folders, os.environ["PATH"], "/usr/sbin"])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or missing(f"{names[0]} is not installed")


# The system could hand out one of its own twice, or lend it to a client while its server restarts.
_FIRST_PORT = 11_000 + os.getpid() % 100 * 200
_PORTS = cycle(range(_FIRST_PORT, _FIRST_PORT + 200))


def free_port():
    for port in islice(_PORTS, 200):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    pytest.fail(f"No port from {_FIRST_PORT} on is free.")


def eventually(check, what, seconds=60):
    """The first truthy result of `check`. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def shared_folder():
    """One that a server can enter after it has dropped root, unlike pytest's."""
    with tempfile.TemporaryDirectory(prefix="pbem-", ignore_cleanup_errors=True) as name:
        Path(name).chmod(0o755)
        yield Path(name)


@contextmanager
def daemon(command, port, stop=signal.SIGTERM, **options):
    with subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, **options) as process:
        try:
            eventually(lambda: listens(port) or process.poll() is not None, command[0])
            assert process.poll() is None, f"{command[0]} did not start"
            yield process
        finally:
            process.send_signal(stop)
