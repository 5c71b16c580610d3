"""Runs every benchmark, or those named as arguments."""

import argparse
import platform
from importlib import import_module

NAMES = (
    "picture",
    "turn_mail",
    "moves",
    "load",
    "delivery",
    "memory",
    "large_replies",
    "solver",
    "suggestions",
    "match",
    "master",
    "calibration",
    "waits",
    "sweep",
    "archive",
    "replay",
    "review",
    "pairing",
    "standings",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(NAMES)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in names:
        print(f"\n== {name}", flush=True)
        import_module(f"bench.{name}").run()


if __name__ == "__main__":
    main()
