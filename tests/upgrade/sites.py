"""A site as its operator runs it: with a release's example settings, and with either version."""

import json
import os
import re
import subprocess
from contextlib import ExitStack, contextmanager

from redis import Redis

from harness import releases, stores
from harness.programs import eventually
from harness.setups import Embedded, Process, Production
from tests.releases.frozen import FOLDERS

SETUPS = "embedded", "production"
# Those of the first release, but for `imap`. A deployment that names them must miss no work.
WORKERS = ["mail", "webhook", "sweep", "tidy"], ["inbound", "think", "draw"]
# What the example shows for these is no default, but a server or file of somebody else's.
_ONLY_EXAMPLES = re.compile(r"PBEM_(\w+_URL|DKIM_KEY|DATA_DIR)")


@contextmanager
def prepared(version, setup, folder, office):
    """Not yet started."""
    settings = {"smtp_url": f"smtp://127.0.0.1:{office.port}"}
    with ExitStack() as stack:
        if setup == "embedded":
            site = Embedded(folder, **settings)
        else:
            settings["database_url"] = stack.enter_context(stores.Postgres()).url
            settings["broker_url"] = stack.enter_context(stores.Redis()).url
            site = Production(folder, len(WORKERS), **settings)
            for number, queues in enumerate(WORKERS):
                site.processes[f"worker-{number}"].command += [f"--queue={q}" for q in queues]
        for name in [name for name in site.environment if name.startswith("PBEM_")]:
            if f"setting {name}" not in surface(version):  # Who upgrades has none of the new ones.
                del site.environment[name]
        site.environment.pop("PYTHONPATH", None)  # It could give the release today's code.
        site.environment.update(_example(version) | site.environment)
        yield site


def surface(version):
    return (FOLDERS[version] / "surface.txt").read_text().splitlines()


def _example(version):
    """The example file as a shell reads it, with the defaults in its comments switched on."""
    text = releases.text(version, "deploy/pbem.env.example")
    script = re.sub(r"(?m)^#(?=PBEM_)", "", text)
    read = subprocess.check_output(["sh", "-ac", f"{script}\nenv"], text=True, env={})
    pairs = (line.split("=", 1) for line in read.splitlines() if line.startswith("PBEM_"))
    return {name: value for name, value in pairs if not (value and _ONLY_EXAMPLES.fullmatch(name))}


def elsewhere(site, folder, **settings):
    """A new, empty `pbem serve` at the same address, which spends no time on reviews."""
    folder.mkdir()
    other = Embedded(folder, smtp_url=site.environment["PBEM_SMTP_URL"], **settings)
    other.port, other.mail_port, other.url = site.port, site.mail_port, site.url
    command = [other.pbem, "serve", "--port", site.port, "--mail-port", site.mail_port]
    other.processes = {"serve": Process(command, other.environment, other.log, site.port)}
    return other


@contextmanager
def running(site, pbem):
    site.pbem = str(pbem)
    for process in site.processes.values():
        process.command[0] = site.pbem
    with site.running():
        yield
        if broker := site.environment.get("PBEM_BROKER_URL"):
            _stop(each for name, each in site.processes.items() if name.startswith("worker"))
            eventually(lambda: "sweep" in waiting_in(broker), "a message that no worker takes")
        _stop(each for each in site.processes.values() if each.alive)
    assert "Traceback" not in site.logs(), "A log holds a traceback."


def _stop(processes):
    processes = list(processes)
    for process in processes:
        process.running.terminate()
    for process in processes:
        assert process.running.wait(60) == 0, f"{process.log.stem} did not stop cleanly."


def waiting_in(broker):
    with Redis.from_url(broker) as redis:
        return [queue for queues in WORKERS for queue in queues if redis.llen(queue)]


def command(site, *arguments, input=None):
    done = site.run(*arguments, input=input)
    assert done.returncode == 0, f"pbem {arguments[0]}: {done.stdout}{done.stderr}"
    return done.stdout


def new_game(site, *arguments):
    return json.loads(command(site, "new-game", *arguments))["id"]


def run_bot(version, site, key):
    """The one that the release's manual prints. It ends when its holder's games are over."""
    manual = releases.text(version, "docs/api.md")
    program = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    done = subprocess.run(
        [releases.installed(version) / "python", "-c", program, site.url, "0.3"],
        env=os.environ | {"BOT_KEY": key, "no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return len(done.stdout.splitlines())
