"""Each problem of `pbem status`, for somebody with a phone: what it means, and what to do."""

from dataclasses import dataclass

from pbem.i18n import N_, _
from pbem.services.base.site import Queue
from pbem.services.operating import problems
from pbem.services.operating.figures import Figures
from pbem.settings import Settings

_RESTART = N_(
    "Restart the service on the computer that runs it. No move is lost, and the clocks wait."
)
_SLOW = N_("Work is piling up."), N_("If that lasts, restart the service. Nothing is lost.")
_ADVICE = {
    "hold": (
        N_("Mail and clocks are held."),
        N_("The service runs with other settings than before. Restart it with the right ones."),
    ),
    "timers": (N_("The games' clocks are not running."), _RESTART),
    "sender": (
        N_("Replies may go to the wrong address."),
        N_("On the computer that runs the service, name the sender as the line below says."),
    ),
    "imap": (
        N_("Replies are not being fetched."),
        N_(
            "Is the computer online? If the mailbox's password has changed, run “pbem setup” on"
            " that computer again."
        ),
    ),
    "backup": (
        N_("The daily backup failed."),
        N_("Usually the disk is full or unplugged. Until that is mended, download a backup."),
    ),
    "limit": (
        N_("The day's limit of mails is reached."),
        N_("You need do nothing: the rest go out as the limit allows, and their clocks wait."),
    ),
    Queue.MAIL.value: (
        N_("Mail is waiting to go out."),
        N_("See whether any is stuck, and why. If none is, restart the service."),
    ),
    "failing": (
        N_("Some mail could not be sent so far."),
        N_("It is tried again by itself. The mail server's answer says why it failed."),
    ),
    "given-up": (
        N_("Some mail was given up."),
        N_("Read why, and have it tried again once the cause is gone."),
    ),
    "unreachable": (
        N_("Games wait for somebody whom mail does not reach."),
        N_("Look for a typo in the address, and correct it. Or hand the seat to somebody else."),
    ),
}
_PLACES = dict.fromkeys((Queue.MAIL.value, "failing", "given-up", "unreachable"), "mail")
_PLACES |= {"backup": "backup"}


@dataclass(frozen=True, slots=True)
class Advice:
    headline: str
    remedy: str
    line: str
    """As `pbem status` prints it."""
    place: str | None
    """Which of the operator's pages helps."""


def on(figures: Figures, settings: Settings) -> list[Advice]:
    return [
        Advice(_(headline), _(remedy), line, _PLACES.get(topic))
        for topic, line in problems.find(figures, settings).items()
        for headline, remedy in [_ADVICE.get(topic, _SLOW)]
    ]
