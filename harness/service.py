"""`pbem serve` as a process of its own, used only the way its users can."""

import json
import os
import re
import signal
import smtplib
import subprocess
import sys
from contextlib import contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from harness.programs import daemon, eventually, free_port, needs_a_program

PBEM = str(Path(sys.executable).with_name("pbem"))


class Visitor:
    def __init__(self):
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def get(self, url, form=None):
        return self.download(url, form).decode()

    def download(self, url, form=None):
        try:
            with self._opener.open(url, form and urlencode(form).encode(), timeout=60) as page:
                return page.read()
        except HTTPError as error:
            raise AssertionError(f"{error.code}: {error.read().decode()[:3000]}") from None

    def press(self, url, action=None, **fields):
        """Opens a page and submits its form, with the hidden fields that it holds."""
        hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', self.get(url))
        return self.get(action or url.partition("?")[0], dict(hidden) | fields)


class Service:
    def __init__(self, folder, pbem=PBEM, **settings):
        needs_a_program()
        self.pbem = pbem
        self.port, self.mail_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "serve.log"
        settings = {"data_dir": folder / "data", "mail_from": "stein@games.example.org"} | settings
        settings = {"review_every_game": False} | settings  # As in `World`.
        self.environment = os.environ | {f"PBEM_{k.upper()}": str(v) for k, v in settings.items()}

    @contextmanager
    def serving(self):
        command = [self.pbem, "serve", "--port", self.port, "--mail-port", self.mail_port]
        with (
            self.log.open("a") as log,
            daemon(
                command, self.port, signal.SIGINT, env=self.environment, stdout=log, stderr=log
            ) as process,
        ):
            Visitor().get(f"{self.url}/healthz")
            yield self
        assert process.returncode == 0
        assert "Traceback" not in self.log.read_text()

    def run(self, *arguments, input=None):
        command = [self.pbem, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, input=input, capture_output=True, text=True, timeout=120
        )

    def new_game(self, *arguments):
        return json.loads(self.run("new-game", "--start", *arguments).stdout)

    def game(self, game_id=1):
        return json.loads(Visitor().get(f"{self.url}/api/v1/games/{game_id}"))

    def deliver(self, message):
        with smtplib.SMTP("127.0.0.1", self.mail_port) as client:
            client.send_message(message)


def questions(mails):
    """Each mail that asks for a decision, as it arrives in `mails`, until the game ends."""
    seen = 0
    while True:
        eventually(lambda seen=seen: len(mails) > seen, "the next mail")
        mail, seen = mails[seen], seen + 1
        assert seen < 3000
        if mail.kind == "over":
            return
        if mail.kind in ("turn", "clear"):
            yield mail
