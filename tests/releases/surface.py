"""The names that programs may rely on."""

import click

from pbem.cli import main
from pbem.settings import Settings
from pbem.store.mails import Kind


def names(app):
    found = {f"setting PBEM_{name.upper()}" for name in Settings.model_fields}
    found |= {f"mail {kind}" for kind in Kind}
    found |= {
        f"route {method} {rule.rule}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    return found | set(_commands("command pbem", main))


def _commands(path, command):
    yield path
    for option in (each for each in command.params if isinstance(each, click.Option)):
        yield from (f"{path} {flag}" for flag in (*option.opts, *option.secondary_opts))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(f"{path} {name}", command.get_command(context, name))
