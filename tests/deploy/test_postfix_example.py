import subprocess

from harness.programs import free_port, program
from tests.deploy import files
from tests.live import mail_servers


def faults(folder):
    """`postconf` only warns, where `postfix check` would write to the log."""
    command = [program("postconf"), "-c", folder, "-n"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


def test_postconf_accepts_it_and_finds_a_misspelt_setting():
    """`postfix check` is part of each start, and so of the tests that send mail."""
    with mail_servers.postfix_folder(free_port(), free_port(), free_port()) as folder:
        assert faults(folder) == ""
        main = folder / "main.cf"
        main.write_text(files.changed(main.read_text(), "mynetworks =", "mynetwork ="))
        assert "unused parameter: mynetwork=" in faults(folder)
