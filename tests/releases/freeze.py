"""Adds the folder of the present version: python -m tests.releases.freeze. Never change one."""

import gzip
import json
import re
import tempfile
from importlib.metadata import version
from itertools import count
from pathlib import Path

from sqlalchemy import select

from harness.world import World
from pbem.inbound.transport import intake
from pbem.records.entries import Act
from pbem.records.fingerprint import fingerprint
from pbem.services.operating import backing_up
from pbem.services.privacy import personal_data
from pbem.store.database import Database
from pbem.store.players import Player
from tests.records import samples
from tests.releases import additions, library, surface


def freeze(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        _fill(folder, Path(scratch))
    imports = library.file_of(folder)
    imports.parent.mkdir(exist_ok=True)
    imports.write_text("\n".join(library.names()) + "\n")


def _fill(folder, scratch):
    database = Database(scratch / "pbem.sqlite")
    database.migrate()
    world = World(database, scratch)
    facts, mails = _furnish(world)
    added = additions.furnish(world)
    facts, mails = facts | added.facts, mails | added.mails

    for name, content in added.files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    anna = world.browser("anna")
    for suffix in ("txt", "json"):
        (folder / f"record.{suffix}").write_bytes(anna.get(f"/games/1/record.{suffix}").data)
    facts["api_key"] = re.search(
        r"pbem_\w+", anna.press("/settings/data", "Create a key", label="Bot").text
    )[0]
    facts["import"] = anna.submit("/imports", record=samples.text("duel.txt")).request.path
    # Work that is still to be done when the next release starts.
    anna.press("/sign-in", address="eve@example.org")
    intake.accept(world.site, mails["over"].reply("games").as_bytes())

    facts |= {"now": world.now.isoformat(), "games": [world.game(game) for game in (1, 2, 3, 4)]}
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
    people = json.dumps(everybodys_data(world)).encode()
    (folder / "people.json.gz").write_bytes(gzip.compress(people, mtime=0))
    (folder / "surface.txt").write_text("\n".join(sorted(surface.names(world))) + "\n")
    for name, mail in mails.items():
        (folder / f"{name}.eml.gz").write_bytes(gzip.compress(mail.data, mtime=0))
    backing_up.back_up(world.site, folder / "site.backup")
    database.engine.dispose()  # Closing writes everything into the one file.
    stored = (scratch / "pbem.sqlite").read_bytes()
    (folder / "pbem.sqlite.gz").write_bytes(gzip.compress(stored, mtime=0))


def everybodys_data(world):
    """By address, what each player can download: settings, games, ratings and the rest."""
    with world.site.reading() as tx:
        everybody = tx.db.scalars(select(Player)).all()
        data = {player.address: personal_data.collect(tx, player) for player in everybody}
    return json.loads(json.dumps(data))


def _furnish(world):
    """A finished game, one that waits for a move, one for a clearing, and one for its players."""
    samples.play(world, "latecomer.txt", title="Grüße aus Köln")
    mails = {"over": world.last("anna", "over")}
    kept = samples.verified(samples.text("latecomer.txt"))
    facts = {"commitment": kept.commitment, "fingerprint": fingerprint(kept.log)}

    moves = count(1)
    samples.play(world, "duel.txt", until=lambda entry: entry.act is Act.MOVES and next(moves) == 2)
    mails["turn"] = next(mail for mail in world.work() if mail.kind == "turn")
    world.reply(mails["turn"], "say Let me think")
    facts["first_suggestion"] = mails["turn"].first_move

    samples.play(world, "latecomer.txt", until=lambda entry: entry.act is Act.ANSWERS)
    mails["clear"] = next(mail for mail in world.work() if mail.kind == "clear")

    world.seeds = (f"a seed {number}" for number in count())
    world.browser("anna").press("/games/new", "Create the game", guests="fred@example.org")
    mails["invitation"] = world.last("fred", "invitation")
    return facts, mails


if __name__ == "__main__":
    freeze(Path(__file__).with_name(version("stein-der-weisen")))
