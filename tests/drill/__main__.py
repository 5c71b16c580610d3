"""Plays games through links and replies while the service is damaged, then checks its promises."""

import argparse
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.drill.course import drill

# Only a file system of its own may be filled. A user namespace lets anybody mount one.
_OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


def main():
    parser = argparse.ArgumentParser(prog="make drill ARGS=", description=__doc__)
    parser.add_argument("--only", choices=["production", "embedded"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3, help="how often each fault strikes")
    parser.add_argument("--seed", type=int, default=1, help="for dice, habits and faults")
    parser.add_argument("--minutes", type=int, default=20, help="the limit for each set-up")
    parser.add_argument("--may-mount", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.may_mount:
        return _run("embedded", options)
    failed = options.only != "embedded" and _run("production", options)
    if options.only != "production":
        if not shutil.which("unshare") or subprocess.run([*_OWN_MOUNTS, "true"]).returncode:
            sys.exit("The embedded drill fills a disk of its own, for which it needs `unshare`.")
        again = [*_OWN_MOUNTS, sys.executable, "-m", "tests.drill", *sys.argv[1:], "--may-mount"]
        failed = subprocess.run(again).returncode or failed
    return failed


def _run(name, options):
    folder, small_disk = Path(tempfile.mkdtemp(prefix="pbem-drill-")), None
    print(f"{name}: {options.games} games, seed {options.seed}, logs in {folder}", flush=True)
    if name == "embedded":
        small_disk = Path(tempfile.mkdtemp(dir=folder))
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=128m", "none", small_disk], check=True)
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"FAILED: over {options.minutes} minutes."))
    signal.alarm(options.minutes * 60)
    began = time.monotonic()
    breaches = drill(
        folder, games=options.games, rounds=options.rounds, seed=options.seed, small_disk=small_disk
    )
    signal.alarm(0)
    for breach in breaches[:20]:
        print(f"  BREACH: {breach}")
    verdict = f"FAILED with {len(breaches)} breaches" if breaches else "Every promise held"
    print(f"{verdict}, in {time.monotonic() - began:.0f} s.", flush=True)
    if not breaches:
        shutil.rmtree(folder, ignore_errors=True)
    return bool(breaches)


if __name__ == "__main__":
    sys.exit(main())
