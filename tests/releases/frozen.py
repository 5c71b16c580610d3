"""What `freeze` has left of a release, and today's service on it."""

import gzip
import json
from datetime import datetime
from email import message_from_bytes
from pathlib import Path

from harness.world import Mail
from pbem.services.operating import restoring

FOLDERS = {path.parent.name: path.parent for path in Path(__file__).parent.glob("*/facts.json")}
FIRST = "0.1.0"
# Today's code is frozen too, so that freezing keeps working between releases.
LATER = [*sorted(FOLDERS.keys() - {FIRST}), "today"]


class Release:
    def __init__(self, folder):
        self.folder = folder
        self.facts = json.loads((folder / "facts.json").read_text())

    def unpacked(self, name):
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())

    def mail(self, name):
        data = self.unpacked(f"{name}.eml")
        return Mail("", message_from_bytes(data)["To"], data)

    def migrated(self, world):
        Path(world.site.database.engine.url.database).write_bytes(self.unpacked("pbem.sqlite"))
        world.now = datetime.fromisoformat(self.facts["now"])
        world.site.database.migrate()
        return world

    def restored(self, world):
        world.now = datetime.fromisoformat(self.facts["now"])
        restoring.restore(world.site, self.folder / "site.backup", moving=True)
        return world
