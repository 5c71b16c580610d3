"""One worker and a slow SMTP server, beside release 0.1.0: turn mails, and a link among them."""

import asyncio
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import NullPool, create_engine, text

from bench.measure import verdict
from harness import releases, stores
from harness.post_office import PostOffice
from harness.programs import eventually
from harness.service import PBEM, Visitor
from harness.setups import Production

SECONDS_A_MAIL = 0.3
QUEUED = 500
TIMES_AS_MANY, LINK_SECONDS = 4, 2
_SPARE = 80  # So that 500 still wait when the links are asked for.
_WARMING, _LINKS, _WINDOW_SECONDS, _PATIENCE_SECONDS = 16, 3, 15, 5

# Run by the release, so that both versions start from the same rows.
_FILL = """
import sys
from pbem.cli import wiring
from pbem.services import typed
from pbem.services.tables import hosting

site = wiring.open_site()
for game in range(int(sys.argv[1])):
    with site.writing() as tx:
        guests = typed.guests(f"a{game}@example.org b{game}@example.org")
        hosting.arrange(tx, guests, hosting.Options(), start=True)
"""


class SlowOffice(PostOffice):
    def __init__(self) -> None:
        super().__init__()
        self.turns: list[float] = []
        self.taken_at: dict[str, float] = {}

    async def handle_DATA(self, server, session, envelope) -> str:
        await asyncio.sleep(SECONDS_A_MAIL)
        self.taken_at[envelope.rcpt_tos[0]] = time.monotonic()
        if b"X-PBEM-Kind: turn" in envelope.original_content[:5000]:
            self.turns.append(time.monotonic())
        return "250 OK"


@dataclass(frozen=True, slots=True)
class Result:
    turns_a_second: float
    cpu_a_mail: float
    link_seconds: float | None
    """The slowest; None if one did not come in time."""


def _measure(pbem: str) -> Result:
    office = SlowOffice()
    with (
        tempfile.TemporaryDirectory() as folder,
        office.open(),
        stores.Postgres(durable=True) as postgres,
        stores.Redis() as redis,
    ):
        urls = {"database_url": postgres.url, "broker_url": redis.url}
        setup = Production(
            Path(folder), 1, pbem=pbem, smtp_url=f"smtp://127.0.0.1:{office.port}", **urls
        )
        fill = [releases.installed("0.1.0") / "python", "-c", _FILL, str(QUEUED + _SPARE)]
        subprocess.run(fill, env=setup.environment, cwd=folder, check=True)
        with create_engine(postgres.url, poolclass=NullPool).begin() as connection:
            connection.execute(text("DELETE FROM outbox WHERE kind != 'turn'"))
        with setup.running():
            visitor = Visitor()
            visitor.get(f"{setup.url}/sign-in")
            eventually(lambda: len(office.turns) >= _WARMING, "the first mails")
            waits = [_link_seconds(setup, office, visitor, number) for number in range(_LINKS)]
            worker = setup.processes["worker-0"].running
            first, cpu = len(office.turns), sum(worker.cpu_times()[:2])
            time.sleep(_WINDOW_SECONDS)
            sent, cpu = len(office.turns) - first, sum(worker.cpu_times()[:2]) - cpu
    return Result(sent / _WINDOW_SECONDS, cpu / sent, None if None in waits else max(waits))


def _link_seconds(
    setup: Production, office: SlowOffice, visitor: Visitor, number: int
) -> float | None:
    """From opening the form until the server has taken the mail."""
    address, began = f"visitor{number}@example.org", time.monotonic()
    visitor.press(f"{setup.url}/sign-in", address=address)
    with suppress(AssertionError):
        return eventually(lambda: office.taken_at.get(address), "a link", _PATIENCE_SECONDS) - began
    return None


def run() -> None:
    print(f"{QUEUED} turn mails wait, and the server takes {SECONDS_A_MAIL * 1e3:.0f} ms for each")
    results = {
        "0.1.0": _measure(str(releases.installed("0.1.0") / "pbem")),
        "today": _measure(PBEM),
    }
    for name, each in results.items():
        link = f"{each.link_seconds:.2f}" if each.link_seconds else f"over {_PATIENCE_SECONDS}"
        print(
            f"  {name}: {each.turns_a_second:.1f} turns a second, {each.cpu_a_mail * 1e3:.0f} ms of"
            f" CPU each; the slowest of {_LINKS} sign-in links takes {link} s"
        )
    old, new = results.values()
    ratio, quick = new.turns_a_second / old.turns_a_second, (new.link_seconds or 99) < LINK_SECONDS
    print(f"  {ratio:.1f} times as many", verdict(f"{TIMES_AS_MANY} times", ratio >= TIMES_AS_MANY))
    print("  the link", verdict(f"under {LINK_SECONDS} s", quick))
