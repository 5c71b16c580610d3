"""The states of a table and its invitations, written down once more without the service.

A table waits for the first of these that applies: answers, while an invitation is open; a
correction, for a day after one has come back, unless it takes latecomers; players, while only the
host sits; its host. An invitation is open, and then accepted (and perhaps left), declined,
unwanted, undelivered, withdrawn or lapsed. Only an open one keeps a seat free, but any except a
withdrawn one can be accepted while a seat can be had.

Each event returns False if it must be refused, and notes in `told` who must get a mail.
"""

from dataclasses import dataclass, field

COMPUTER = "computer"


@dataclass
class Table:
    latecomers: bool
    in_lobby: bool
    phase: str = "waiting"
    host: str = "anna"
    seats: list = field(default_factory=lambda: ["anna"])
    resigned: set = field(default_factory=set)
    invitations: dict = field(default_factory=dict)
    to_correct: set = field(default_factory=set)
    want_none: set = field(default_factory=set)
    told: set = field(default_factory=set)

    @property
    def people(self):
        return [name for name in self.playing if name != COMPUTER]

    @property
    def playing(self):
        return [name for name in self.seats if name not in self.resigned]

    @property
    def unanswered(self):
        return {name for name, state in self.invitations.items() if state == "open"}

    @property
    def state(self):
        if self.phase == "running":
            return "closed" if not self.latecomers else "full" if self._is_full else "running"
        if self.phase != "waiting":
            return self.phase
        if self.unanswered or self.to_correct:
            return "answers" if self.unanswered else "correction"
        return "players" if len(self.seats) < 2 else "host"

    def invite(self, name):
        if not self._admits:
            return False
        if name in self.seats or name in self.unanswered:
            return True
        if len(self.playing) + len(self.unanswered) >= 6:
            return False
        if name in self.want_none:
            self._set(name, "unwanted")
            return True
        if name not in self.to_correct:
            self.to_correct -= set([n for n in self.invitations if n in self.to_correct][:1])
        self._set(name, "open")
        self.told.add(name)
        return True

    def add_computer(self):
        if not self._admits or len(self.playing) + len(self.unanswered) >= 6:
            return False
        self.seats.append(COMPUTER)
        self._settle(answered=False)
        return True

    def accept(self, name):
        return self.invitations.get(name) not in (None, "withdrawn") and self.follow_link(name)

    def follow_link(self, name):
        if name in self.playing:
            return True
        if name in self.seats or not self._admits:
            return False
        answered = self.invitations.get(name) not in (None, "withdrawn")
        if name in self.invitations:
            self._set(name, "accepted")
        self.seats.append(name)
        self.told.add(self.host if self.phase == "waiting" else name)
        self._settle(answered)
        return True

    def decline(self, name):
        if name not in self.invitations or (name in self.playing and not self._is_over):
            return False
        if self.invitations[name] in ("open", "undelivered"):
            self._say_no(name, "declined")
        return True

    def turn_off(self, name):
        self.want_none.add(name)
        if name in self.unanswered:
            self._say_no(name, "unwanted")
        return True

    def bounce(self, name):
        if name in self.unanswered:
            self._set(name, "undelivered")
            self.to_correct |= set() if self.latecomers else {name}
            self.told.add(self.host)
            self._settle(answered=True)
        return True

    def withdraw(self, name):
        if self._is_over or self.invitations.get(name) in (None, "accepted"):
            return False
        answered = name in self.unanswered | self.to_correct
        self.told |= {name} & self.unanswered
        self._set(name, "withdrawn")
        self._settle(answered)
        return True

    def leave(self, name):
        if self._is_over or name not in self.playing:
            return False
        if self.phase == "running":
            self.resigned.add(name)
        else:
            self.seats.remove(name)
            self.told |= set(self.people)
            if name in self.invitations:
                self._set(name, "left")
        if not self.people or (self.phase == "running" and len(self.playing) == 1):
            self._end()
        elif name == self.host:
            self.host = self.people[0]
            self.told |= self.unanswered | ({self.host} if self.latecomers else set())
        return True

    def start(self):
        if self._is_over or len(self.seats) < 2:
            return False
        if self.phase == "waiting":
            self.phase = "running"
            self.told |= set(self.people)
            self._turn_away()
        return True

    def shut_out_latecomers(self):
        if self._is_over:
            return False
        self.latecomers = False
        self._turn_away()
        return True

    def a_day_passes(self):
        answered, self.to_correct = bool(self.to_correct), set()
        self._settle(answered)
        return True

    def a_month_passes(self):
        self.a_day_passes()
        if self.phase == "waiting":
            self._end()
        return True

    def operator_closes(self):
        if self._is_over:
            return False
        self._end()
        return True

    @property
    def _is_over(self):
        return self.phase in ("over", "called off")

    @property
    def _is_full(self):
        return len(self.playing) == 6

    @property
    def _admits(self):
        return self.phase == "waiting" or self.state == "running"

    def _set(self, name, state):
        self.invitations[name] = state
        self.to_correct.discard(name)

    def _say_no(self, name, state):
        answered = name in self.unanswered | self.to_correct
        self._set(name, state)
        self.told |= {self.host} if self._admits else set()
        self._settle(answered)

    def _settle(self, answered):
        by_itself = answered and self.state == "host" and not self.in_lobby
        if self.phase == "waiting" and (by_itself or self._is_full):
            self.start()
        self._turn_away()

    def _end(self):
        self.phase = "over" if self.phase == "running" else "called off"
        self.told |= set(self.seats) - {COMPUTER}
        self._turn_away()

    def _turn_away(self):
        if not self._admits:
            self.to_correct = set()
            for name in self.unanswered:
                self._set(name, "lapsed")
                self.told.add(name)
