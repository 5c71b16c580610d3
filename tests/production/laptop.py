"""A world on one mailbox, whose machine sleeps or loses its network."""

from datetime import timedelta

from pbem.inbound.transport import intake
from pbem.mail.smtp import NoConnectionError
from pbem.services.mailroom import inbox, resuming
from pbem.services.operating import sweep


class Laptop:
    def __init__(self, world):
        world.with_settings(imap_url="imap://unused@127.0.0.1")
        self.world, self.mailbox = world, []
        self.run()

    def run(self, **duration):
        """Time passes with all well. Returns the mails that it brings."""
        before = len(self.world.sent)
        self.world.work()
        self.world.wait(**duration)
        self.poll()
        self.turn_over()
        return self.world.sent[before:]

    def asleep(self, **duration):
        self.world.work()
        self.world.now += timedelta(**duration)

    def offline(self, **duration):
        world = self.world
        world.work()
        end, world.send = world.now + timedelta(**duration), _no_network
        for _ in range(4):  # Until it is noticed, the sweep's own beats matter.
            world.now += timedelta(minutes=1)
            self.turn_over()
        while world.now < end:
            world.wait(seconds=min((end - world.now).total_seconds(), 3 * 3600))
            self.turn_over()
        del world.send

    def back(self, *, mailbox_first=False):
        """The timers wake in any order. Returns the mails that go out at once."""
        before = len(self.world.sent)
        if mailbox_first:
            self.poll()
            self.world.work()
        else:
            self.turn_over()
            self.poll()
        resuming.look(self.world.site)
        self.turn_over()
        return self.world.sent[before:]

    def poll(self):
        while self.mailbox:
            intake.accept(self.world.site, self.mailbox.pop(0).as_bytes())
        with self.world.site.writing() as tx:
            inbox.move_bookmark(tx, "INBOX", 1, 1, tx.now)

    def turn_over(self):
        for _ in range(2):  # A sweep waits for the replies that are queued.
            sweep.tidy(self.world.site)
            sweep.sweep(self.world.site)
            self.world.work()


def _no_network(_parcel):
    raise NoConnectionError("cannot be reached", unanswered=True)
