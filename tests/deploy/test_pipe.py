"""The operator's script as a mail server's pipe runs it: without root."""

import os
import shutil
import subprocess

import pytest

from harness.programs import AS_ROOT, program, shared_folder
from harness.service import PBEM
from harness.world import written
from tests.deploy import files
from tests.deploy.host import GROUP, UNPRIVILEGED, USER

MAIL = written("help", From="anna@example.org").as_bytes()


@pytest.fixture
def folder():
    with shared_folder() as folder:
        places = {"/opt/pbem/bin/pbem": PBEM, "/etc/pbem": folder, "/var/lib/pbem": folder / "data"}
        (folder / "pbem").write_text(files.mapped(files.read("systemd/pbem"), places))
        (folder / "pbem.env").write_text(files.settings())
        if AS_ROOT:
            program("setpriv")
            shutil.chown(folder, USER, GROUP)
        yield folder


def run(folder, *arguments, mail=MAIL):
    command = [*(UNPRIVILEGED.split() if AS_ROOT else []), "sh", folder / "pbem", *arguments]
    environment = {"PATH": os.environ["PATH"]}
    return subprocess.run(command, input=mail, env=environment, capture_output=True).returncode


def test_it_stores_a_mail_and_bounces_only_what_is_no_mail(folder):
    assert run(folder, "invite", "anna@example.org") == 0
    assert (run(folder, "receive"), run(folder, "receive", mail=b"")) == (0, 65)


@pytest.mark.parametrize("settings", ["PBEM_MAIL_FROM=Stein <a@b.org>", "PBEM_X='open", None])
def test_with_a_broken_or_missing_settings_file_the_mail_stays_with_its_server(folder, settings):
    (folder / "pbem.env").unlink()
    if settings:
        (folder / "pbem.env").write_text(settings)
    assert run(folder, "receive") == 75
