"""Runs `pbem` in forks of a process that has made the imports already.

These take most of a short run's time. They could hide a missing one, so each command is also run
the plain way by some test.
"""

import multiprocessing
import os
import signal
import sys
from contextlib import contextmanager
from subprocess import CompletedProcess
from types import SimpleNamespace

from harness.programs import eventually, listens
from harness.service import Service, Visitor
from pbem.cli import main
from pbem.services.base import site

# Seeds with which players who take the first suggestion soon finish, and meet clearings.
SHORT_FOR_TWO, SHORT_WITH_A_LATECOMER, SHORT_AGAINST_MEDIUM = "37", "0", "25"

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "pbem.cli.serve"])


class ForkingService(Service):
    def __init__(self, folder, seed=None, **settings):
        """With `seed`, every game has the same dice."""
        super().__init__(folder, **settings)
        self._folder, self._seed = folder, seed

    @contextmanager
    def serving(self):
        arguments = "serve", "--port", self.port, "--mail-port", self.mail_port
        with self._forked(arguments, [os.devnull, self.log, self.log]) as process:
            eventually(lambda: listens(self.port) or not process.is_alive(), "serve")
            assert process.is_alive(), self.log.read_text()
            Visitor().get(f"{self.url}/healthz")
            yield self
            os.kill(process.pid, signal.SIGINT)
        assert process.exitcode == 0
        assert "Traceback" not in self.log.read_text()

    def run(self, *arguments, input=None):
        streams = [self._folder / name for name in ("stdin", "stdout", "stderr")]
        for stream, text in zip(streams, (input or "", "", ""), strict=True):
            stream.write_text(text)
        with self._forked(arguments, streams) as process:
            pass
        said = (stream.read_text() for stream in streams[1:])
        return CompletedProcess(arguments, process.exitcode, *said)

    @contextmanager
    def _forked(self, arguments, streams):
        given = list(map(str, arguments)), self.environment, streams, self._seed
        process = _FORKS.Process(target=_run, args=given)
        process.start()
        try:
            yield process
            process.join(120)
            assert not process.is_alive(), f"{arguments[0]} did not end"
        finally:
            process.kill()


def _run(arguments, environment, streams, seed):
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND), number)
    sys.stdin = os.fdopen(0)  # Multiprocessing has put the null device in its place.
    if seed:
        site.secrets = SimpleNamespace(token_hex=lambda _size: seed)
    main(arguments, prog_name="pbem")
