"""People who act only when a mail asks them to, and never again once they have had an answer.

So a mail that does not come, or an accepted move that is lost, leaves its game standing.
"""

import random
import smtplib
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPException
from types import SimpleNamespace

from harness.playing import post, reply
from harness.programs import eventually

LINK, REPLY = "link", "reply"
# What is sent at the same moment: a way, and which of the mail's suggestions.
HABITS = {
    "link": [(LINK, 0)],
    "reply": [(REPLY, 0)],
    "doubled link": [(LINK, 0), (LINK, 0)],
    "doubled reply": [(REPLY, 0), (REPLY, 0)],
    "racing links": [(LINK, 0), (LINK, 1)],
    "racing replies": [(REPLY, 0), (REPLY, 1)],
    "link racing a reply": [(LINK, 1), (REPLY, 0)],
}
_WEIGHTS = [12, 3, 1, 1, 1, 1, 1]
_AT_ONCE = 8


@dataclass(frozen=True)
class Submission:
    question: tuple[int, int, str]
    way: str
    move: str
    status: int


class Players:
    def __init__(self, setup, seed):
        self._setup, self._seed = setup, seed
        self._asked, self._busy, self._answers = set(), set(), []
        self._pool, self._rivals = ThreadPoolExecutor(_AT_ONCE), ThreadPoolExecutor(_AT_ONCE)
        self._awake, self._gone = threading.Event(), False
        self.resting = set()
        """The questions whose mail a resting player holds."""
        self.submissions = []
        self.habits = Counter()
        self.followed = 0
        self.setbacks = Counter()
        """Each answer that made a player try again."""

    def __enter__(self):
        self.wake()
        return self

    def __exit__(self, *_error):
        self._gone = True
        self.wake()
        self._pool.shutdown(cancel_futures=True)
        self._rivals.shutdown(cancel_futures=True)

    def wake(self, habit=None):
        """With `habit`, everybody answers in that way."""
        self._habit = habit
        self._awake.set()

    def rest(self):
        """Returns once the answers that are under way have been given."""
        self._awake.clear()
        eventually(lambda: not self._busy, "the last answers", 300)

    def wait_until_done(self):
        while self._answers:
            self._answers.pop().result()

    def read(self, mail):
        if mail.asks and mail.question not in self._asked:
            self._asked.add(mail.question)
            self._answers.append(self._pool.submit(self._answer, mail))

    def follow(self, question, token, move):
        """Plays by a link that no mail has brought."""
        assert question not in self._asked, f"{question} was answered, and is still open"
        self._asked.add(question)
        self.followed += 1
        link = SimpleNamespace(question=question, board=f"{self._setup.url}/m/{token}")
        self._answers.append(self._pool.submit(self._submit, link, LINK, move))

    def _answer(self, mail):
        self._busy.add(mail.question)
        while not self._awake.is_set():
            self._busy.remove(mail.question)
            self.resting.add(mail.question)
            self._awake.wait()
            self.resting.remove(mail.question)
            self._busy.add(mail.question)
        try:
            self._answer_by_habit(mail)
        finally:
            self._busy.remove(mail.question)

    def _answer_by_habit(self, mail):
        (habit,) = random.Random(f"{self._seed} {mail.question}").choices(list(HABITS), _WEIGHTS)
        habit = self._habit or habit
        self.habits[habit] += 1
        moves = [*mail.suggested, "pass"]
        first, *others = [(mail, way, moves[number]) for way, number in HABITS[habit]]
        rivals = [self._rivals.submit(self._submit, *other) for other in others]
        self._submit(*first)
        for rival in rivals:
            rival.result()

    def _submit(self, mail, way, move):
        while not self._gone:
            try:
                port = self._setup.mail_port
                status, text = post(mail.board, move) if way == LINK else reply(port, mail, move)
            except smtplib.SMTPResponseException as refusal:
                status, text = refusal.smtp_code, str(refusal.smtp_error)
            except (OSError, HTTPException):
                status, text = 0, ""
            if status not in (0, 503, 451):
                self.submissions.append(Submission(mail.question, way, move, status))
                return
            self.setbacks[status, "is full" in text or "could not be stored" in text] += 1
            time.sleep(0.3)
