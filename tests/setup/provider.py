"""A mail provider on loopback: Postfix takes mail from who logs in, and Dovecot keeps it."""

import base64
import imaplib
import pwd
import shutil
import ssl
import subprocess
from contextlib import contextmanager
from email import message_from_bytes, policy
from itertools import count
from textwrap import dedent

import trustme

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
from tests.live.mail_servers import stock_services

DOMAIN = "family.test"
HOST = f"mail.{DOMAIN}"
HOSTER = "mail.hoster.test"
UNCERTIFIED = f"other.{DOMAIN}"
PASSWORD = "secret"
# Mail to these is filed as spam, or vanishes. The last may log in, but not send.
SPAMMED, VANISHING, MUZZLED = (f"{name}@{DOMAIN}" for name in ("spammed", "lost", "muzzled"))


class Provider:
    def __init__(self, folder):
        self.folder, self._numbers = folder, count()
        self.imap, self.imaps, self.submission, self.submissions = (free_port() for _ in range(4))
        authority = trustme.CA()
        self.authority, self.certificate = folder / "authority.pem", folder / "server.pem"
        authority.cert_pem.write_to_path(self.authority)
        issued = authority.issue_cert(HOST, HOSTER, DOMAIN, f"autoconfig.{DOMAIN}")
        issued.private_key_and_cert_chain_pem.write_to_path(self.certificate)
        self._passwords = {}

    def account(self, address=None, password=PASSWORD, *, imap=True):
        """Makes one, or changes it."""
        address = address or f"anna{next(self._numbers)}@{DOMAIN}"
        self._passwords[address] = password
        encoded = base64.b64encode(password.encode()).decode()
        for protocol in ("smtp", "imap"):
            users = self.folder / "users" / protocol
            users.mkdir(parents=True, exist_ok=True)
            line = f"{address}:{{PLAIN.base64}}{encoded}\n" if imap or protocol == "smtp" else ""
            (users / address).write_text(line)
        return address

    def mails(self, address, kind=None):
        context = ssl.create_default_context(cafile=self.authority)
        context.check_hostname = False
        with imaplib.IMAP4_SSL("127.0.0.1", self.imaps, ssl_context=context) as client:
            client.authenticate("PLAIN", lambda _: f"\0{address}\0{self._passwords[address]}")
            parts = client.fetch("1:*", "BODY.PEEK[]")[1] if int(client.select()[1][0]) else []
        found = (message_from_bytes(p[1], policy=policy.default) for p in parts if len(p) == 2)
        return [mail for mail in found if kind in (None, mail["X-PBEM-Kind"])]

    def announce(self, names, host=HOST):
        names.add(f"_imaps._tcp.{DOMAIN}", "SRV", f"0 1 {self.imaps} {host}.")
        names.add(f"_submission._tcp.{DOMAIN}", "SRV", f"0 1 {self.submission} {host}.")


@contextmanager
def provider():
    dovecot, postfix = program("dovecot"), program("postfix")
    if not AS_ROOT or not subprocess.check_output([dovecot, "--version"]).startswith(b"2.3"):
        missing("the test's provider needs root and Dovecot 2.3")
    with shared_folder() as folder:
        made = Provider(folder)
        for name in ("mail", "queue"):
            (folder / name).mkdir()
        shutil.chown(folder / "mail", "nobody")
        (folder / "dovecot.conf").write_text(_dovecot(made))
        (folder / "main.cf").write_text(_postfix(made))
        wrapped = f"127.0.0.1:{made.submissions} inet n - n - - smtpd -o smtpd_tls_wrappermode=yes"
        deliver = subprocess.check_output([program("doveconf"), "-dh", "libexec_dir"], text=True)
        lda = (
            f"lda unix - n n - - pipe user=nobody argv={deliver.strip()}/dovecot-lda"
            f" -c {folder}/dovecot.conf -d ${{user}}@${{domain}} -m ${{extension}}"
        )
        (folder / "master.cf").write_text(f"{stock_services(made.submission)}{wrapped}\n{lda}\n")
        with daemon([dovecot, "-F", "-c", folder / "dovecot.conf"], made.imaps):
            subprocess.run([postfix, "-c", folder, "start"], check=True)
            try:
                eventually(lambda: listens(made.submission), "Postfix")
                yield made
            finally:
                subprocess.run([postfix, "-c", folder, "stop"], check=True)


def _dovecot(made):
    folder, nobody = made.folder, pwd.getpwnam("nobody")
    return dedent(f"""
        base_dir = {folder}/run
        state_dir = {folder}/state
        log_path = /dev/stderr
        protocols = imap
        listen = 127.0.0.1
        ssl_cert = <{made.certificate}
        ssl_key = <{made.certificate}
        auth_failure_delay = 0
        mail_fsync = never
        mail_location = maildir:{folder}/mail/%n
        namespace inbox {{
          inbox = yes
          mailbox Spam {{
            auto = create
            special_use = \\Junk
          }}
        }}
        passdb {{
          driver = passwd-file
          args = {folder}/users/%Ls/%Lu
          default_fields = nodelay=y
        }}
        userdb {{
          driver = static
          args = uid={nobody.pw_uid} gid={nobody.pw_gid} home={folder}/mail/%n allow_all_users=yes
        }}
        service anvil {{
          unix_listener anvil-auth-penalty {{
            mode = 0
          }}
        }}
        service auth {{
          unix_listener {folder}/auth {{
            mode = 0666
          }}
        }}
        service stats {{
          unix_listener stats-writer {{
            mode = 0666
          }}
        }}
        service imap-login {{
          inet_listener imap {{
            port = {made.imap}
          }}
          inet_listener imaps {{
            port = {made.imaps}
          }}
        }}
    """)


def _postfix(made):
    """It delivers to its own domain alone."""
    folder, spam = made.folder, SPAMMED.replace("@", "+Spam@")
    return dedent(f"""
        compatibility_level = 3.6
        myhostname = {HOST}
        mydestination =
        alias_maps =
        queue_directory = {folder}/queue
        data_directory = {folder}/data
        maillog_file_prefixes = {folder}
        maillog_file = {folder}/postfix.log
        inet_interfaces = 127.0.0.1
        inet_protocols = ipv4
        smtpd_peername_lookup = no
        default_transport = error:no mail leaves this test
        virtual_mailbox_domains = {DOMAIN}
        virtual_transport = lda
        lda_destination_recipient_limit = 1
        recipient_delimiter = +
        virtual_alias_maps = inline:{{{SPAMMED}={spam}, {spam}={spam}, {VANISHING}=void@{DOMAIN}}}
        smtpd_tls_chain_files = {made.certificate}
        smtpd_tls_security_level = encrypt
        smtpd_sasl_auth_enable = yes
        smtpd_sasl_type = dovecot
        smtpd_sasl_path = {folder}/auth
        smtpd_sender_restrictions = check_sender_access inline:{{{MUZZLED}=REJECT}}
        smtpd_relay_restrictions = permit_sasl_authenticated, reject
    """)
