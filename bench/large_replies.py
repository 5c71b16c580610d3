"""What replies with a photo leave behind in `pbem serve`, beside release 0.1.0."""

import random
import tempfile
import time
from pathlib import Path

from bench.measure import verdict
from harness import releases
from harness.post_office import PostOffice
from harness.service import PBEM, questions
from harness.setups import Embedded

REPLIES, PHOTO_BYTES = 7, 18_000_000
MOST_MEGABYTES = 250


def _measure(name: str, pbem: str) -> float:
    office, photo = PostOffice(), random.Random(1).randbytes(PHOTO_BYTES)
    with tempfile.TemporaryDirectory() as folder, office.open():
        setup = Embedded(Path(folder), pbem=pbem, smtp_url=f"smtp://127.0.0.1:{office.port}")

        def megabytes() -> tuple[float, float]:
            stored = sum(file.stat().st_size for file in Path(folder).glob("data/pbem.sqlite*"))
            return stored / 1e6, setup.processes["serve"].running.memory_info().rss / 1e6

        with setup.running():
            setup.new_game("anna@example.org", "ben@example.org")
            asked = questions(office.mails)
            mail, before = next(asked), megabytes()
            for _ in range(REPLIES):
                reply = mail.reply("keep" if mail.kind == "clear" else "pass")
                reply.add_attachment(photo, "image", "jpeg", filename="photo.jpg")
                setup.deliver(reply)
                mail = next(asked)
            time.sleep(2)
            after = megabytes()
    print(
        f"  {name}: the database's files grow by {after[0] - before[0]:.1f} MB;"
        f" resident are {before[1]:.0f} MB before and {after[1]:.0f} MB afterwards"
    )
    return after[1]


def run() -> None:
    print(f"{REPLIES} replies, each with a photo of {PHOTO_BYTES / 1e6:.0f} MB, over SMTP")
    _measure("0.1.0", str(releases.installed("0.1.0") / "pbem"))
    print(" ", verdict(f"under {MOST_MEGABYTES} MB", _measure("today", PBEM) < MOST_MEGABYTES))
