"""PostgreSQL, PgBouncer and Redis: throw-away servers, or those that the environment names."""

import os
import secrets
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager

from sqlalchemy import NullPool, create_engine, make_url

from harness.programs import (
    AS_ROOT,
    daemon,
    eventually,
    free_port,
    needs_a_program,
    program,
    shared_folder,
)

_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
_UNPRIVILEGED = {"user": "nobody", "cwd": "/", **_QUIET} if AS_ROOT else _QUIET


@contextmanager
def postgresql(options=""):
    """The URL of an empty database of the caller's own."""
    needs_a_program()
    with ExitStack() as stack:
        named = os.environ.get("PBEM_TEST_POSTGRESQL_URL")
        server = make_url(named or stack.enter_context(Postgres()).url)
        server, name = server.set(drivername="postgresql+psycopg"), f"pbem_{secrets.token_hex(6)}"
        admin = create_engine(server, isolation_level="AUTOCOMMIT", poolclass=NullPool)
        with admin.connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {name} {options}")
            try:
                yield server.set(database=name).render_as_string(hide_password=False)
            finally:
                connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def pgbouncer(url, connections):
    """The URL of that database behind PgBouncer, which lends a connection for each transaction."""
    binary, server, port = program("pgbouncer"), make_url(url), free_port()
    target = server.translate_connect_args(username="user", database="dbname")
    with shared_folder() as folder:
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\npbem = {' '.join(f'{key}={value}' for key, value in target.items())}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = transaction\ndefault_pool_size = {connections}\n"
        )
        with daemon([binary, folder / "pgbouncer.ini"], port, signal.SIGKILL, **_UNPRIVILEGED):
            yield f"postgresql+psycopg://pbem@127.0.0.1:{port}/pbem"


@contextmanager
def redis():
    """The URL of a Redis that nobody stops or flushes."""
    needs_a_program()
    with ExitStack() as stack:
        yield os.environ.get("PBEM_TEST_REDIS_URL") or stack.enter_context(Redis()).url


class _Server:
    """Always the test's own, so that it may be stopped and started again."""

    def __init__(self):
        self.port = free_port()
        self._running = ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop()

    def stop(self):
        self._running.close()


class Redis(_Server):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", self.port]
        started = daemon([*command, "--save", ""], self.port, **_QUIET)
        self.process = self._running.enter_context(started)


class Postgres(_Server):
    """Unless `durable`, it does not wait for the disk. `stop` is a crash, without a checkpoint."""

    def __init__(self, *, durable=False):
        super().__init__()
        self._options = ["-c", f"fsync={durable}"]
        self._files = ExitStack()

    @property
    def url(self):
        return f"postgresql+psycopg://pbem@127.0.0.1:{self.port}/postgres"

    def __enter__(self):
        initdb = program("initdb")
        self._folder = self._files.enter_context(shared_folder())
        if AS_ROOT:
            shutil.chown(self._folder, "nobody")
        options = ["-U", "pbem", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([initdb, "-D", self._folder / "data", *options], check=True, **_UNPRIVILEGED)
        return super().__enter__()

    def __exit__(self, *_error):
        self.stop()
        self._files.close()

    def start(self):
        where = ["-h", "127.0.0.1", "-p", str(self.port)]
        command = [program("postgres"), "-D", self._folder / "data", "-k", self._folder, *where]
        started = daemon([*command, *self._options], self.port, signal.SIGQUIT, **_UNPRIVILEGED)
        self._running.enter_context(started)
        probe = [program("pg_isready"), "-q", *where]
        eventually(lambda: subprocess.run(probe).returncode == 0, "PostgreSQL")
