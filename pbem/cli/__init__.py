"""The `pbem` command."""

import gc
import sys
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

import click

from pbem.services.base.errors import RefusedError
from pbem.settings import SetupError

_GROUPED = {
    **dict.fromkeys(("new_game", "close_game", "export", "verify", "rebuild_ratings"), "games"),
    **dict.fromkeys(("games", "hand_seat"), "games"),
    **dict.fromkeys(("players", "invite", "block", "unblock", "readdress"), "people"),
    **dict.fromkeys(("beat", "listen"), "processes"),
}
# Every other module beside this one is the command of its name.
_MODULES = {each.name for each in iter_modules(__path__) if not each.ispkg} - {*_GROUPED.values()}
_COMMANDS = [name.replace("_", "-") for name in (*_MODULES, *_GROUPED)]
if sys.platform == "win32":  # Gunicorn needs Unix, and `pbem --help` imports every command.
    _COMMANDS.remove("web")


@cache
def _imported(name: str) -> ModuleType:
    """Imports leave nothing to collect, and looking through them takes a fifth of the start."""
    gc.disable()
    try:
        return import_module(name)
    finally:
        gc.freeze()
        gc.enable()


class _Commands(click.Group):
    """Imports only the command that is run, so that the referee starts without a web stack."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(_imported(f"pbem.cli.{_GROUPED.get(name, name)}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SetupError, RefusedError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="stein-der-weisen")
def main() -> None:
    """Stein der Weisen, played by mail. Settings are PBEM_* environment variables."""
