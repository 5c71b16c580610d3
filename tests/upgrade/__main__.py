"""Runs release 0.1.0, upgrades its site to today's code, and plays its games to their ends."""

import argparse
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

from harness import releases
from tests.releases.frozen import FIRST
from tests.upgrade.course import upgrade
from tests.upgrade.sites import SETUPS


def main():
    parser = argparse.ArgumentParser(prog="make upgrade ARGS=", description=__doc__)
    parser.add_argument("--only", choices=SETUPS)
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))  # So that the servers end too.
    releases.installed(FIRST)
    for setup in [options.only] if options.only else SETUPS:
        folder, began = Path(tempfile.mkdtemp(prefix="pbem-upgrade-")), time.monotonic()
        print(f"{setup}: logs in {folder}", flush=True)
        for done in upgrade(FIRST, setup, folder):
            print(f"  {time.monotonic() - began:4.0f} s  {done}", flush=True)
        shutil.rmtree(folder)
    print("Every promise held.")


if __name__ == "__main__":
    main()
