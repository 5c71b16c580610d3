"""Caddy with the project's Caddyfile, on loopback and with a certificate authority of its own."""

import subprocess

from harness.programs import program
from tests.deploy import files


def environment(folder):
    return {"HOME": str(folder), "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}


def confined(text, https_port, http_port):
    options = [
        "admin off",
        "local_certs",
        "skip_install_trust",
        "default_bind 127.0.0.1",
        f"https_port {https_port}",
        f"http_port {http_port}",
    ]
    return files.changed(text, "admin off", "\n\t".join(options))


def run(folder, command, text):
    (folder / "Caddyfile").write_text(text)
    return subprocess.run(
        [program("caddy"), command, "--config", folder / "Caddyfile"],
        env=environment(folder),
        capture_output=True,
        text=True,
    )
