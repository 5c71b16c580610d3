"""Starts `pbem serve` whenever the host logs in. Each system takes a file in the home folder."""

import os
import plistlib
import re
import shutil
import sys
from pathlib import Path

from pbem.i18n import _
from pbem.services.base.errors import RefusedError
from pbem.settings import NAME

_LABEL = "stein-der-weisen"


def serve_command(*options: str) -> list[str]:
    """With -P, nothing is imported from the folder that it runs in."""
    return [sys.executable, "-P", "-m", "pbem", "serve", *options]


def as_typed(words: str) -> str:
    """A command of ours for the host to type. After `make run`, `pbem` is not on their PATH."""
    return f"pbem {words}" if shutil.which("pbem") else f'"{sys.executable}" -m pbem {words}'


def file(system: str = sys.platform) -> Path:
    if system == "darwin":
        return Path.home() / f"Library/LaunchAgents/{_LABEL}.plist"
    if system == "win32":
        programs = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs")
        return programs / f"Startup/{_LABEL}.cmd"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / (
        f"systemd/user/{_LABEL}.service"
    )


def install(folder: Path, options: list[str], system: str = sys.platform) -> str:
    """It takes effect at the next login, so it never races the service that runs now."""
    path, write = file(system), {"darwin": _agent, "win32": _batch}.get(system, _unit)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(write(serve_command(*options), folder.resolve()))
        if write is _unit:  # What `systemctl --user enable` does.
            _link(path).parent.mkdir(exist_ok=True)
            _link(path).unlink(missing_ok=True)
            _link(path).symlink_to(path)
    except OSError as error:
        raise RefusedError(
            _("%(file)s cannot be written (%(why)s).", file=path, why=error.strerror)
        ) from None
    return _(
        "From your next login on, the service starts by itself. To undo that, type: %(command)s",
        command=as_typed("setup --no-autostart"),
    )


def remove(system: str = sys.platform) -> str:
    path = file(system)
    _link(path).unlink(missing_ok=True)
    path.unlink(missing_ok=True)
    return _("The service does not start by itself. If it is running now, it goes on.")


def _link(unit: Path) -> Path:
    return unit.parent / "default.target.wants" / unit.name


def _unit(command: list[str], folder: Path) -> bytes:
    def quoted(word: str) -> str:
        """As systemd.syntax(7) has it."""
        escaped = re.sub(r"""[\\"'\n]""", lambda found: f"\\x{ord(found[0]):02x}", word)
        return f'"{escaped.replace("%", "%%")}"'

    return os.fsencode(
        f"[Unit]\nDescription={NAME}\n\n"
        f"[Service]\nExecStart={' '.join(map(quoted, command))}\n"
        f"Environment={quoted(f'PBEM_DATA_DIR={folder}')} PYTHONUNBUFFERED=1\n"
        "Restart=on-failure\nRestartSec=30\n\n"
        "[Install]\nWantedBy=default.target\n"
    )


def _agent(command: list[str], folder: Path) -> bytes:
    return plistlib.dumps(
        {
            "Label": _LABEL,
            "ProgramArguments": command,
            "EnvironmentVariables": {"PBEM_DATA_DIR": str(folder)},
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": 30,
            "StandardErrorPath": str(folder / "serve.log"),
        }
    )


def _batch(command: list[str], folder: Path) -> bytes:
    lines = (
        "@echo off",
        "chcp 65001 >nul",  # The lines below are UTF-8.
        f'set "PBEM_DATA_DIR={folder}"',
        f'start "{NAME}" /min ' + " ".join(f'"{word}"' for word in command),
    )
    return "".join(f"{line}\r\n" for line in lines).replace("%", "%%").encode()
