from sqlalchemy import select

from harness.positions import position
from harness.world import written
from pbem.mail.smtp import NotSentError
from pbem.mail.status import fault_in
from pbem.services.operating import figures, problems, sweep
from pbem.store.games import Ask

GMX = "550 Requested action not taken: mailbox unavailable Failure sending mail. Try again later"
EXCHANGE = "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"
UNKNOWN = "550 5.1.1 User unknown"
FULL = "552 5.2.2 Mailbox full"
BLOCKED = "550 5.7.26 This mail is unauthenticated"


def refusing(world, answer, *names):
    """From now on the world's server answers so to mail for `names`, or to all mail."""

    def send(parcel):
        if answer and (not names or parcel.recipient.partition("@")[0] in names):
            raise NotSentError(answer, fault_in(int(answer[:3]), answer[4:]))
        type(world).send(world, parcel)

    world.send = send


def returned(mail, answer):
    report = f"Action: failed\nDiagnostic-Code: smtp; {answer}\n"
    return written(report, From="MAILER-DAEMON@example.org", To=mail.sender, Subject="Undelivered")


def attached(mail):
    files = mail.message.iter_attachments()
    return "".join(each.get_content() for each in files if each.get_content_type() == "text/plain")


def start(world, *names, **options):
    return world.start(*names, position=position(*[()] * len(names)), **options)


def deadline(world):
    with world.site.reading() as tx:
        return tx.db.scalars(select(Ask.deadline).where(Ask.open).order_by(Ask.id)).first()


def days_pass(world, days):
    """The mails that went out meanwhile."""
    mails = []
    for _ in range(days):
        mails += world.after(days=1)
        sweep.tidy(world.site)
    return mails + world.work()


def trouble(world):
    sweep.sweep(world.site)
    with world.site.reading() as tx:
        return " ".join(problems.find(figures.collect(tx), world.site.settings).values())
