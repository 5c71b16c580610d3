"""One host with Caddy and Postfix, on which the commands in deploy/ run as they are written."""

import os
import shlex
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

from harness.post_office import PostOffice
from harness.programs import daemon, eventually, free_port, program
from harness.service import PBEM
from harness.setups import Process
from tests.deploy import caddy, compose, files, image, units
from tests.live import mail_servers

USER, GROUP = map(int, image.last("USER").split(":"))
# Python and the checkout may lie in root's home, so this user may read everywhere.
_MAY_READ = "--inh-caps +dac_read_search --ambient-caps +dac_read_search"
UNPRIVILEGED = f"setpriv --reuid {USER} --regid {GROUP} --clear-groups {_MAY_READ}"


class Host:
    def __init__(self, folder, database_url):
        self.folder, self.office = folder, PostOffice()
        self.web_port, self.listener_port, self.redis_port = free_port(), free_port(), free_port()
        self.smtp_port, self.https_port, self.http_port = free_port(), free_port(), free_port()
        self.url = f"https://localhost:{self.https_port}"
        self.database_url = database_url
        self.redis_url = f"redis://127.0.0.1:{self.redis_port}/0"
        self.authority = folder / "caddy/caddy/pki/authorities/local/root.crt"
        self._places = {
            "/opt/pbem/bin/pbem": PBEM,
            "/etc/pbem": folder,
            "/var/lib/pbem": folder / "state",
            "/var/lib/pbem/backups": folder / "state/backups",
            "/backups": folder / "state/backups",
            "/etc/caddy": folder,
            "0.0.0.0": "127.0.0.1",
            "8000": self.web_port,
            "8025": self.listener_port,
            "postgresql://pbem@postgres:5432/pbem": database_url,
            "redis://redis:6379/0": self.redis_url,
            "setpriv --reuid pbem --regid pbem --clear-groups": UNPRIVILEGED,
        }
        self._base = {"PATH": f"{Path(program('caddy')).parent}:{os.environ['PATH']}"}
        program("setpriv")

    def configure(self, **values):
        """Writes the settings file, from which the units, the script and Compose then read."""
        self.settings = files.settings(
            PBEM_BASE_URL=self.url,
            PBEM_SMTP_URL=f"smtp://127.0.0.1:{self.smtp_port}",
            PBEM_MAIL_FROM="stein@games.example.org",
            PBEM_SECRET_KEY='$k"' * 11,
            POSTGRES_PASSWORD="unused",
            **values,
        )
        (self.folder / "pbem.env").write_text(self.settings)
        self.services = compose.project(self.folder, self.settings)["services"]

    def unit(self, name):
        """A process for each ExecStart."""
        environment = units.environment(name, self.settings)
        for folder in " ".join(units.values(name, "StateDirectory")).split():
            self._own_folder(self._mapped(f"/var/lib/{folder}"))
        return [self._process(name, command, environment) for command in units.commands(name)]

    def container(self, name, *arguments):
        service = self.services[name]
        entrypoint = image.entrypoint() if service["image"] == "stein-der-weisen" else []
        command = [*entrypoint, *(arguments or service["command"])]
        return self._process(name, command, service.get("environment", {}))

    def health_check(self, name, places=None):
        kind, binary, *arguments = self.services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        arguments = [files.mapped(word, self._places | (places or {})) for word in arguments]
        return subprocess.run([program(binary), *arguments], env={}, capture_output=True).returncode

    def pbem(self, *arguments):
        """The operator's script for systemd."""
        script = self.folder / "pbem"
        script.write_text(self._mapped(files.read("systemd/pbem")))
        exported = self._base | {"PBEM_DATABASE_URL": "the caller's, which must not count"}
        return finished(Process(["sh", script, *arguments], exported, self.folder / "script.log"))

    @contextmanager
    def postfix(self):
        ports = self.smtp_port, self.listener_port, self.office.port
        with self.office.open(), mail_servers.postfix(*ports):
            yield

    @contextmanager
    def caddy(self):
        text = self._mapped(files.read("Caddyfile"))
        (self.folder / "Caddyfile").write_text(
            caddy.confined(text, self.https_port, self.http_port)
        )
        process = self.container("caddy")
        process.environment |= caddy.environment(self._own_folder(self.folder / "caddy"))
        process.port = self.https_port
        with running(process):
            eventually(lambda: "certificate obtained" in process.log.read_text(), "a certificate")
            yield process

    def redis(self):
        command = [*self.container("redis").command, "--bind", "127.0.0.1", "--port"]
        options = {"stdout": subprocess.DEVNULL, "cwd": self.folder}
        return daemon([*command, self.redis_port], self.redis_port, **options)

    def _process(self, name, command, environment):
        return Process(
            [*shlex.split(UNPRIVILEGED), *map(self._mapped, command)],
            self._base | {key: self._mapped(value) for key, value in environment.items()},
            self.folder / f"{name}.log",
        )

    def _mapped(self, text):
        return files.mapped(text, self._places)

    def _own_folder(self, path):
        Path(path).mkdir(mode=0o700, exist_ok=True)
        shutil.chown(path, USER, GROUP)
        return path


@contextmanager
def running(*processes):
    """Stops them as Docker and systemd do, with SIGTERM to the main process."""
    try:
        for process in processes:
            process.start()
        for process in processes:
            process.wait_until_ready()
            assert process.running.uids() == (USER, USER, USER)
        yield
        for process in processes:
            process.running.send_signal(signal.SIGTERM)
        for process in processes:
            assert process.running.wait(60) == 0, process.log.read_text()
            assert "Traceback" not in process.log.read_text()
    finally:
        for process in processes:
            process.kill()


def finished(process):
    process.start()
    try:
        assert process.running.wait(120) == 0, process.log.read_text()
    finally:
        process.kill()
    return process.log.read_text()
