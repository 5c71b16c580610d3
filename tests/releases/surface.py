"""The names that programs may rely on."""

from dataclasses import fields

import click

from pbem.cli import main
from pbem.services.operating.figures import Figures
from pbem.settings import Settings
from pbem.store.mails import MailKind
from pbem.web import metrics


def names(world):
    world.with_settings(imap_url="imap://127.0.0.1")  # One metric is there only with a mailbox.
    found = {f"setting PBEM_{name.upper()}" for name in Settings.model_fields}
    found |= {f"mail {kind}" for kind in MailKind}
    found |= {
        f"route {method} {rule.rule}"
        for rule in world.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    found |= {f"status {field.name}" for field in fields(Figures)}
    found |= {f"metric {family.name}" for family in metrics.Gauges(world.site).collect()}
    return found | set(_commands("command pbem", main))


def _commands(path, command):
    yield path
    for option in (each for each in command.params if isinstance(each, click.Option)):
        yield from (f"{path} {flag}" for flag in (*option.opts, *option.secondary_opts))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(f"{path} {name}", command.get_command(context, name))
