import os
import subprocess

import pytest

from pbem.settings import Settings
from tests.deploy import compose, files

EXAMPLE = files.read("pbem.env.example")
AWKWARD = r'a$b ${c} $$ "d" `e` \n #f'


def test_it_names_every_setting_once_and_besides_only_the_password_for_compose():
    fields = [f"PBEM_{name.upper()}" for name in Settings.model_fields]
    named = [name for _, name, _ in files.ASSIGNMENT.findall(EXAMPLE)]
    assert sorted(named) == sorted([*fields, "POSTGRES_PASSWORD"])


def test_each_line_has_the_one_form_that_systemd_compose_and_shells_read_alike():
    lines = [line for line in EXAMPLE.splitlines() if line and not line.startswith("#")]
    assert lines and all(map(files.ASSIGNMENT.fullmatch, lines))


def test_the_values_shown_are_the_defaults_or_valid_examples(monkeypatch, tmp_path):
    key = tmp_path / "dkim.pem"
    key.write_text("-----BEGIN PRIVATE KEY-----")
    defaults = Settings().model_dump()
    for _, name, value in files.ASSIGNMENT.findall(EXAMPLE):
        monkeypatch.setenv(name, str(key) if name == "PBEM_DKIM_KEY" else value)
    shown = Settings().model_dump()
    differing = {name for name in defaults if shown[name] != defaults[name]}
    examples = {"proxies", "database_url", "broker_url", "imap_url", "dkim_key", "backup_dir"}
    assert differing == examples


@pytest.fixture
def filled():
    return files.settings(
        PBEM_BASE_URL="https://games.example.org",
        PBEM_SECRET_KEY=AWKWARD,
        PBEM_SMTP_URL="smtps://anna:p$a$$s%27@smtp.example.org",
        PBEM_MAIL_FROM='"Stein, der" <stein@games.example.org>',
        POSTGRES_PASSWORD=AWKWARD,
    )


def test_a_shell_takes_dollars_and_quotes_as_they_are(filled, tmp_path):
    (tmp_path / "file").write_text(filled)
    command = ["sh", "-c", "set -a; . ./file; env"]
    said = subprocess.check_output(command, cwd=tmp_path, env={"PATH": os.defpath}, text=True)
    found = dict(line.split("=", 1) for line in said.splitlines())
    assert found.items() >= files.assigned(filled).items()


def test_compose_takes_dollars_and_quotes_as_they_are(filled, tmp_path):
    services = compose.project(tmp_path, filled)["services"]
    assert services["web"]["environment"].items() >= files.assigned(filled).items()
    assert services["web"]["environment"]["PGPASSWORD"] == AWKWARD
    assert services["postgres"]["environment"]["POSTGRES_PASSWORD"] == AWKWARD
