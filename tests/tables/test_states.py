"""The service against `model`: after each event, the same state and a mail to the same people."""

from functools import partial

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import delete, select

from pbem.engine.state import Phase
from pbem.mail.status import Fault, Refusal
from pbem.search.computer import Level
from pbem.services.accounts import players
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.games import gathering, log
from pbem.services.lobby import hosting, invitations, joining
from pbem.services.mailroom import delivery, setbacks
from pbem.services.notify import subscriptions
from pbem.services.play import alarms, seating
from pbem.store.games import Access, Game
from pbem.store.mails import Fate, MailKind, Outgoing
from pbem.store.players import Notify, Tally
from tests.tables import model

GUESTS = ("ben", "cleo", "dan")
BY_NAME = ("invite", "accept", "decline", "withdraw", "bounce", "turn_off", "follow_link", "leave")
PLAIN = ("add_computer", "start", "shut_out_latecomers", "a_day_passes")
FINAL = ("a_month_passes", "operator_closes")
WAITS = {"a_day_passes": 1, "a_month_passes": 30}


@pytest.fixture
def database(sqlite):
    return sqlite


class Trial:
    """One table, in the service and in the model. Earlier tables of the world are over."""

    def __init__(self, world, *, latecomers, in_lobby=False):
        self.world, self.model = world, model.Table(latecomers, in_lobby)
        access = Access.OPEN if in_lobby else Access.INVITATION
        options = hosting.Options(access=access, latecomers=latecomers, move_hours=None)
        with world.site.writing() as tx:
            for game in tx.db.scalars(select(Game).where(Game.phase != Phase.OVER)):
                game.phase, game.lapses_at = Phase.OVER, None
                for invitation in gathering.awaited(game):
                    invitation.become("lapsed")
                for ask in game.open_asks:
                    ask.deadline = ask.remind_at = None
            for name in ("anna", *GUESTS):
                player = self._player(tx, name)
                player.confirmed, player.invitations, player.notify = True, True, Notify.NEVER
            self.id = hosting.create(tx, self._player(tx, "anna"), options, [])[0].id

    def happen(self, event, *names):
        self.model.told = set()
        allowed = getattr(self.model, event)(*names)
        self.world.wait(days=WAITS.get(event, 0), seconds=1)
        try:
            with self.world.site.writing() as tx:
                tx.db.execute(delete(Tally))
                self._act(tx, event, *(self._player(tx, name) for name in names))
        except RefusedError:
            assert not allowed
        else:
            assert allowed
        alarms.ring(self.world.site)
        self.world.sent.clear()
        while delivery.send_next(self.world.site, self.world):
            pass
        assert {mail.to.partition("@")[0] for mail in self.world.sent} == self.model.told
        self._compare()

    def _act(self, tx, event, player=None):
        game = log.lock(tx, self.id)
        invitation = player and gathering.invitation_of(game, player.id)
        hosted = partial(hosting.hosted, tx, game.id, game.host)
        if event in ("accept", "decline", "withdraw") and invitation is None:
            raise RefusedError
        acts = {
            "invite": lambda: invitations.invite(tx, hosted(), game.host, [player]),
            "add_computer": lambda: invitations.invite(tx, hosted(), game.host, [Level.EASY]),
            "accept": lambda: joining.accept(tx, invitation),
            "decline": lambda: joining.decline(tx, invitation),
            "withdraw": lambda: invitations.withdraw(tx, hosted(), invitation.id),
            "bounce": lambda: self._bounce(tx, player),
            "turn_off": lambda: subscriptions.refuse_invitations(player),
            "follow_link": lambda: joining.join_shared(tx, game.share_token, player),
            "leave": lambda: seating.resign(tx, game, player),
            "start": lambda: seating.start(tx, hosted()),
            "shut_out_latecomers": lambda: hosting.set_latecomers(tx, hosted(), allowed=False),
            "operator_closes": lambda: hosting.close(tx, game.id),
        }
        if event not in WAITS:
            acts[event]()

    def _bounce(self, tx, player):
        own = select(Outgoing).filter_by(player_id=player.id, game_id=self.id, fate=Fate.SENT)
        sent = own.filter_by(kind=MailKind.INVITATION).order_by(Outgoing.id.desc())
        if mail := tx.db.scalar(sent):
            setbacks.returned(tx, mail, Refusal(Fault.DEAD, "5.1.1"))
            player.bounces = 0  # A second bounce would stop all their mail.

    def _compare(self):
        with self.world.site.reading() as tx:
            game, expected = tx.db.get_one(Game, self.id), self.model
            seats = [seat.player.name.lower() if seat.player else "computer" for seat in game.seats]
            states = {i.player.name.lower(): i.reaction or "open" for i in game.invitations}
            assert (seats, states) == (expected.seats, expected.invitations)
            assert (_state_of(game), game.host.name.lower()) == (expected.state, expected.host)

    @staticmethod
    def _player(tx, name):
        return players.known_or_new(tx, user_input.contact(f"{name}@example.org"))


def _state_of(game):
    if game.phase is Phase.OVER:
        return "over" if game.state else "called off"
    running = {None: "running", "started": "closed", "full": "full"}
    return gathering.waits_for(game) or running[gathering.closed(game)]


def test_any_course_of_events_goes_as_the_model_says(world):
    class Course(RuleBasedStateMachine):
        @initialize(
            latecomers=st.booleans(),
            in_lobby=st.booleans(),
            guests=st.sets(st.sampled_from(GUESTS)),
        )
        def create(self, latecomers, in_lobby, guests):
            self.trial, self.steps = Trial(world, latecomers=latecomers, in_lobby=in_lobby), 0
            for name in sorted(guests):
                self.trial.happen("invite", name)

        @rule(event=st.sampled_from(BY_NAME), name=st.sampled_from(("anna", *GUESTS)))
        def to_a_person(self, event, name):
            self.steps += 1
            self.trial.happen(event, name)

        @precondition(lambda self: self.trial.model.invitations)
        @rule(event=st.sampled_from(BY_NAME), data=st.data())
        def to_a_guest(self, event, data):
            self.to_a_person(event, data.draw(st.sampled_from(list(self.trial.model.invitations))))

        @rule(event=st.sampled_from(PLAIN))
        def to_the_table(self, event):
            self.trial.happen(event)

        @precondition(lambda self: self.steps >= 8)
        @rule(event=st.sampled_from(FINAL))
        def at_last(self, event):
            self.steps = 0
            self.trial.happen(event)

    run_state_machine_as_test(Course, settings=settings(max_examples=12, stateful_step_count=20))


COMPUTER = "add_computer"
# The state of the table and of Ben's invitation; whether it takes latecomers; the way there.
WAYS = [
    ("players", None, False, ""),
    ("host", None, False, COMPUTER),
    ("answers", "open", False, f"{COMPUTER}, invite ben"),
    ("answers", "accepted", False, "invite ben, invite cleo, accept ben"),
    ("answers", "left", False, "invite ben, invite cleo, accept ben, leave ben"),
    ("correction", "undelivered", False, f"{COMPUTER}, invite ben, bounce ben"),
    ("players", "declined", False, "invite ben, decline ben"),
    ("players", "unwanted", False, "turn_off ben, invite ben"),
    ("players", "withdrawn", False, "invite ben, withdraw ben"),
    ("running", "open", True, f"{COMPUTER}, start, invite ben"),
    ("closed", "lapsed", False, f"{COMPUTER}, invite ben, start"),
    ("full", None, True, ", ".join([COMPUTER] * 5)),
    ("over", "accepted", True, "invite ben, accept ben, leave anna"),
    ("called off", "lapsed", True, "invite ben, leave anna"),
]


@pytest.mark.parametrize(("table", "invitation", "latecomers", "way"), WAYS)
def test_every_event_in_every_state(world, table, invitation, latecomers, way):
    events = [*(f"{event} ben" for event in BY_NAME), "invite dan", "leave anna", *PLAIN, *FINAL]
    trial = None
    for event in events:
        if trial is None:
            trial = Trial(world, latecomers=latecomers)
            for step in filter(None, way.split(", ")):
                trial.happen(*step.split())
            assert (trial.model.state, trial.model.invitations.get("ben")) == (table, invitation)
        trial.model.told = set()
        before = repr(trial.model)
        trial.happen(*event.split())
        if repr(trial.model) != before or event in WAITS:
            trial = None
