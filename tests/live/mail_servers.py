"""Dovecot and Postfix, each as an instance of the test's own."""

import imaplib
import pwd
import shutil
import subprocess
from contextlib import contextmanager
from textwrap import dedent

from tests.post_office import certified
from tests.programs import (
    AS_ROOT,
    daemon,
    eventually,
    free_port,
    listens,
    missing,
    program,
    shared_folder,
)

PASSWORD = "secret"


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

    def deliver(self, user, data, flags=None, date=None):
        with self.mailbox(user) as client:
            assert client.append("INBOX", flags, date, data)[0] == "OK"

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
            passdb {{
              driver = static
              args = password={PASSWORD}
            }}
            userdb {{
              driver = static
              args = uid={nobody.pw_uid} gid={nobody.pw_gid} home={folder}/mail/%n
            }}
            service imap-login {{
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
def postfix(port, routes):
    """Takes mail on `port`, and knows no way but `routes`: a transport for each domain."""
    binary = program("postfix")
    if not AS_ROOT:
        missing("the test's Postfix needs root")
    table = ", ".join(f"{domain}={transport}" for domain, transport in routes.items())
    services = {
        f"127.0.0.1:{port} inet n - n - -": "smtpd",
        "cleanup unix n - n - 0": "cleanup",
        "qmgr unix n - n 300 1": "qmgr",
        "rewrite unix - - n - -": "trivial-rewrite",
        "postlog unix-dgram n - n - 1": "postlogd",
        **{f"{name} unix - - n - 0": "bounce" for name in ("bounce", "defer", "trace")},
        **{
            f"{name} unix - - n - -": name
            for name in ("smtp", "lmtp", "error", "proxymap", "anvil", "scache")
        },
    }
    with shared_folder() as folder:
        (folder / "queue").mkdir()
        (folder / "master.cf").write_text(
            "".join(f"{how} {what}\n" for how, what in services.items())
        )
        (folder / "main.cf").write_text(
            dedent(f"""
            compatibility_level = 3.6
            queue_directory = {folder}/queue
            data_directory = {folder}/data
            maillog_file_prefixes = {folder}
            maillog_file = {folder}/log
            myhostname = mx.games.example.org
            inet_interfaces = 127.0.0.1
            inet_protocols = ipv4
            mynetworks = 127.0.0.0/8
            mydestination =
            alias_maps =
            smtpd_peername_lookup = no
            smtp_dns_support_level = disabled
            default_transport = error:5.1.1 user unknown
            transport_maps = inline:{{{table}}}
        """)
        )
        subprocess.run([binary, "-c", folder, "start"], check=True)
        try:
            eventually(lambda: listens(port), "Postfix")
            yield
        finally:
            subprocess.run([binary, "-c", folder, "stop"], check=True)
