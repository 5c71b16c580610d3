"""Dovecot and Postfix, each as an instance of the test's own."""

import imaplib
import pwd
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

from harness.post_office import certified
from harness.programs import (
    AS_ROOT,
    daemon,
    eventually,
    free_port,
    listens,
    missing,
    program,
    shared_folder,
)
from tests.deploy import files

PASSWORD = "secret"
JUNK = "Unerw&APw-nschte Post"


class Dovecot:
    def __init__(self, folder):
        self.port, self.tls_port = free_port(), free_port()
        self.authority = certified(folder)[1]

    def url(self, user, scheme="imap"):
        port = self.tls_port if scheme == "imaps" else self.port
        return f"{scheme}://{user}:{PASSWORD}@127.0.0.1:{port}"

    @contextmanager
    def mailbox(self, user):
        with imaplib.IMAP4("127.0.0.1", self.port) as client:
            client.login(user, PASSWORD)
            client.select()
            yield client

    def deliver(self, user, data, flags=None, date=None, folder="INBOX"):
        with self.mailbox(user) as client:
            assert client.append(f'"{folder}"', flags, date, data)[0] == "OK"

    def flags(self, user):
        with self.mailbox(user) as client:
            return [
                set(imaplib.ParseFlags(line)) - {rb"\Recent"}
                for line in client.fetch("1:*", "FLAGS")[1]
            ]


@contextmanager
def dovecot():
    binary = program("dovecot")
    if not AS_ROOT or not subprocess.check_output([binary, "--version"]).startswith(b"2.3"):
        missing("the test's Dovecot needs root and version 2.3")
    nobody = pwd.getpwnam("nobody")
    with shared_folder() as folder:
        server = Dovecot(folder)
        (folder / "mail").mkdir()
        shutil.chown(folder / "mail", "nobody")
        (folder / "dovecot.conf").write_text(
            dedent(f"""
            base_dir = {folder}/run
            state_dir = {folder}/state
            log_path = {folder}/log
            protocols = imap
            listen = 127.0.0.1
            ssl_cert = <{folder}/server.pem
            ssl_key = <{folder}/server.pem
            auth_failure_delay = 0
            mail_fsync = never
            mail_location = maildir:{folder}/mail/%n
            namespace inbox {{
              inbox = yes
              mailbox "Unerwünschte Post" {{
                auto = create
                special_use = \\Junk
              }}
            }}
            passdb {{
              driver = static
              args = password={PASSWORD}
            }}
            userdb {{
              driver = static
              args = uid={nobody.pw_uid} gid={nobody.pw_gid} home={folder}/mail/%n
            }}
            # Without these counts, each login starts two processes.
            service imap {{
              service_count = 0
            }}
            service imap-login {{
              service_count = 0
              inet_listener imap {{
                port = {server.port}
              }}
              inet_listener imaps {{
                port = {server.tls_port}
              }}
            }}
        """)
        )
        with daemon([binary, "-F", "-c", folder / "dovecot.conf"], server.port):
            yield server


@contextmanager
def postfix_folder(port, listener_port, relay_port):
    """The example's configuration. All that it would send into the world goes to `relay_port`."""
    program("postfix")
    if not AS_ROOT:
        missing("the test's Postfix needs root")
    with shared_folder() as folder:
        (folder / "queue").mkdir()
        (folder / "master.cf").write_text(stock_services(port))
        certified(folder)
        places = {
            "127.0.0.1:8025": f"127.0.0.1:{listener_port}",
            "/etc/ssl/certs/ssl-cert-snakeoil.pem": folder / "server.pem",
            "/etc/ssl/private/ssl-cert-snakeoil.key": folder / "server.pem",
        }
        (folder / "main.cf").write_text(
            files.mapped(files.read("postfix/main.cf"), places)
            + dedent(f"""
            queue_directory = {folder}/queue
            data_directory = {folder}/data
            maillog_file_prefixes = {folder}
            maillog_file = {folder}/log
            inet_interfaces = 127.0.0.1
            inet_protocols = ipv4
            smtpd_peername_lookup = no
            smtp_dns_support_level = disabled
            relayhost = [127.0.0.1]:{relay_port}
        """)
        )
        yield folder


@contextmanager
def postfix(port, listener_port, relay_port):
    with postfix_folder(port, listener_port, relay_port) as folder:
        control = [program("postfix"), "-c", folder]
        subprocess.run([*control, "start"], check=True)
        try:
            eventually(lambda: listens(port), "Postfix")
            yield folder
        finally:
            subprocess.run([*control, "stop"], check=True)


def stock_services(port):
    """Postfix's own master.cf, but with `port` as its only door, and without chroot."""
    where = subprocess.check_output([program("postconf"), "-dh", "meta_directory"], text=True)
    stock = Path(where.strip(), "master.cf.proto").read_text()
    services = re.findall(r"^(\w\S*\s+unix\S*\s+\S+\s+\S+)\s+\S+(.*)", stock, re.MULTILINE)
    lines = [f"{before} n {after}" for before, after in services if not after.endswith("pipe")]
    return "\n".join([f"127.0.0.1:{port} inet n - n - - smtpd", *lines, ""])
