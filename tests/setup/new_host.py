"""Somebody in an empty folder, with no PBEM_ variable, at a terminal."""

import os
import pty
import select
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

from harness.programs import eventually, free_port
from harness.service import PBEM
from tests.setup import offline


class NewHost:
    def __init__(self, folder, names, pbem=PBEM, **variables):
        self.folder, self.pbem, self.port = folder / "games", pbem, free_port()
        self.folder.mkdir()
        self.url, self._mail_port = f"http://127.0.0.1:{self.port}", free_port()
        (hooks := folder / "hooks").mkdir()
        shutil.copy(offline.__file__, hooks)
        hook = f"import offline\noffline.install({names.server_address[1]})\n"
        (hooks / "sitecustomize.py").write_text(hook)
        kept = {name: os.environ[name] for name in ("PATH", "HOME", "SSL_CERT_FILE")}
        self.environment = kept | {"PYTHONPATH": str(hooks), "LANG": "C.UTF-8"} | variables

    @contextmanager
    def running(self, command):
        ours, theirs = pty.openpty()
        words = [self.pbem, command, "--port", str(self.port), "--mail-port", str(self._mail_port)]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        options = {"cwd": self.folder, "env": self.environment, "start_new_session": True}
        with subprocess.Popen(words, **streams, **options) as process:
            os.close(theirs)
            terminal = Terminal(ours, process)
            try:
                yield terminal
                process.send_signal(signal.SIGINT)
                assert process.wait(60) == 0
                assert "Traceback" not in terminal.screen and "ERROR" not in terminal.screen
            finally:
                print(terminal.screen)
                process.kill()
                os.close(ours)


class Terminal:
    def __init__(self, descriptor, process):
        self._descriptor, self._shown, self._read = descriptor, b"", 0
        self.process = process

    @property
    def screen(self):
        with suppress(OSError):  # The program has ended.
            while select.select([self._descriptor], [], [], 0)[0]:
                self._shown += os.read(self._descriptor, 4096)
        return self._shown.decode(errors="replace")

    def expect(self, text):
        eventually(lambda: text in self.screen[self._read :], text, seconds=120)
        self._read = self.screen.index(text, self._read) + len(text)

    def answer(self, question, text=""):
        self.expect(question)
        os.write(self._descriptor, f"{text}\n".encode())
