"""The `pbem` command."""

import gc
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

import click

from pbem.services.base.errors import RefusedError
from pbem.settings import SetupError

# Each module beside this one is the command of its name.
_COMMANDS = sorted(
    module.name.replace("_", "-") for module in iter_modules(__path__) if not module.ispkg
)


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
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(_imported(f"pbem.cli.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SetupError, RefusedError) as error:
            raise click.ClickException(str(error)) from None
        except (click.ClickException, click.exceptions.Exit):
            raise
        except Exception as error:
            # Imported late, so that the referee starts without a database library.
            from sqlalchemy.exc import OperationalError

            from pbem.store.database import cause

            if isinstance(error, OperationalError):
                raise click.ClickException(f"The database failed ({cause(error)}).") from None
            raise


@click.group(cls=_Commands)
@click.version_option(package_name="stein-der-weisen")
def main() -> None:
    """Stein der Weisen, played by mail. Settings are PBEM_* environment variables."""
