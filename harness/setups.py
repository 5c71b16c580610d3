"""The two ways to run the service, as processes that a test may kill and start again."""

import secrets
import subprocess
from contextlib import contextmanager, suppress

import psutil

from harness.programs import eventually, listens
from harness.service import Service, Visitor


class Process:
    def __init__(self, command, environment, log, port=None):
        self.command, self.environment = list(map(str, command)), environment
        self.log, self.port = log, port
        self.running = None

    def start(self):
        with self.log.open("a") as log:
            self._logged = log.tell()
            self.running = psutil.Popen(
                self.command, env=self.environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def wait_until_ready(self):
        eventually(self._ready, self.log.stem)

    def _ready(self):
        assert self.alive, f"{self.log.stem} has ended: {self.log.read_text()[-2000:]}"
        return listens(self.port) if self.port else self.log.stat().st_size > self._logged

    @property
    def alive(self):
        return self.running is not None and self.running.poll() is None

    def family(self):
        return [self.running, *self.running.children(recursive=True)] if self.alive else []

    def kill(self):
        for member in self.family():
            with suppress(psutil.NoSuchProcess):
                member.kill()
        if self.running:
            self.running.wait()


class _Setup(Service):
    processes: dict[str, Process]

    def _process(self, name, *arguments, port=None):
        log = self.log.with_name(f"{name}.log")
        return Process([self.pbem, *arguments], self.environment, log, port)

    @contextmanager
    def running(self):
        """All start at once, so on an empty database they all try to migrate it."""
        try:
            for process in self.processes.values():
                process.start()
            for process in self.processes.values():
                process.wait_until_ready()
            Visitor().get(f"{self.url}/healthz")
            yield self
        finally:
            for process in self.processes.values():
                process.kill()

    def logs(self):
        return "".join(process.log.read_text() for process in self.processes.values())


class Embedded(_Setup):
    def __init__(self, folder, **settings):
        super().__init__(folder, **settings)
        ports = "--port", self.port, "--mail-port", self.mail_port
        self.processes = {"serve": self._process("serve", "serve", *ports, port=self.port)}


class Production(_Setup):
    def __init__(self, folder, workers=2, **settings):
        super().__init__(folder, secret_key=secrets.token_hex(32), **settings)
        self.environment["PBEM_BASE_URL"] = self.url
        web, mail = self.port, self.mail_port
        self.processes = {
            "web": self._process("web", "web", "--port", web, port=web),
            "listen": self._process("listen", "listen", "--port", mail, port=mail),
            "beat": self._process("beat", "beat"),
            **{f"worker-{n}": self._process(f"worker-{n}", "worker") for n in range(workers)},
        }
