"""Bounces, complaints and responders."""

import base64

import pytest

from pbem.inbound.reading import Nature, read_mail
from pbem.mail.status import Fault
from tests.inbound.samples import MAIL_ID, mail, multipart, reply

OURS = f"From: play@stein.example\nX-PBEM-Mail: {MAIL_ID}\n\nBen says: user unknown\nS-210\n"
RETURNED = f"Content-Type: message/rfc822\n\n{OURS}"


def report(action, status, diagnostic, returned=RETURNED):
    fields = f"Action: {action}\nStatus: {status}\nDiagnostic-Code: smtp; {diagnostic}"
    status_part = f"Content-Type: message/delivery-status\n\nReporting-MTA: dns; mx\n\n{fields}\n"
    return read_mail(multipart("report", "\nSorry.", status_part, returned))


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"Auto_Submitted": "auto-replied"}, Nature.AUTO_REPLY),
        ({"Auto_Submitted": "auto-replied", "Return_Path": "<>"}, Nature.AUTO_REPLY),
        ({"X_Apple_Action": "VACATION"}, Nature.AUTO_REPLY),
        ({"Precedence": "bulk"}, Nature.AUTO_REPLY),
        ({"X_Autoreply": "yes"}, Nature.AUTO_REPLY),
        ({"X_PBEM_Kind": "turn"}, Nature.AUTO_REPLY),
        ({"Subject": "Automatische Antwort: Du bist dran"}, Nature.AUTO_REPLY),
        ({"From": "no-reply@example.org"}, Nature.AUTO_REPLY),
        (
            {"Content_Type": "multipart/report; report-type=disposition-notification"},
            Nature.AUTO_REPLY,
        ),
        ({"Return_Path": "<>"}, Nature.BOUNCE),
        ({"From": "MAILER-DAEMON"}, Nature.BOUNCE),
        ({"From": "postmaster@example.org", "Auto_Submitted": "auto-replied"}, Nature.BOUNCE),
        ({"Subject": "Undeliverable: Your turn"}, Nature.BOUNCE),
        ({"To": f"play+bounce-{MAIL_ID}@stein.example"}, Nature.BOUNCE),
    ],
)
def test_automatic_mail_asks_for_nothing(fields, kind):
    reading = reply("S-210", **fields)
    assert (reading.kind, reading.request, reading.command) == (kind, None, None)


@pytest.mark.parametrize(
    "fields",
    [
        {"Auto_Submitted": "no"},
        {"From": "info@example.org"},
        {"From": "Ada Postmasters <admin@example.org>"},
        {"Subject": "Re: Undeliverable: Your turn"},
        {"Subject": "Re: Mail delivery failed"},
        {"Subject": "Out of office next week, so here is my move"},
        {"Precedence": "first-class", "X_Auto_Response_Suppress": "DR, OOF, AutoReply"},
    ],
)
def test_people_are_not_taken_for_machines(fields):
    assert reply("Your mail could not be delivered.\nS-210", **fields).proposed == "S-210"


def test_the_envelope_knows_the_null_return_path():
    assert read_mail(mail("S-210"), sender="").kind is Nature.BOUNCE
    assert read_mail(mail("S-210"), sender="ada@example.org").kind is Nature.REPLY


@pytest.mark.parametrize(
    ("action", "status", "diagnostic", "fault"),
    [
        ("failed", "5.1.1", "550 Nope", Fault.DEAD),
        ("failed", "5.0.0", "550 No such\n user here", Fault.DEAD),
        ("failed", "5.0.0", "554 Transaction failed", Fault.OURS),
        ("failed", "5.2.2", "552 Mailbox full", Fault.RECIPIENT),
        ("failed", "5.7.26", "550 Unauthenticated mail is not accepted", Fault.OURS),
        ("failed", "4.4.7", "450 User unknown", Fault.RECIPIENT),
        ("expired", "4.4.7", "421 Connection timed out", Fault.OURS),
        ("delayed", "5.1.1", "550 User unknown", None),
        ("relayed", "2.0.0", "250 OK", None),
    ],
)
def test_a_report_tells_whether_a_mail_is_lost_and_through_whom(action, status, diagnostic, fault):
    reading = report(action, status, diagnostic)
    assert (reading.kind, reading.mail_ids, reading.command) == (Nature.BOUNCE, (MAIL_ID,), None)
    assert (reading.failure and reading.failure.fault) is fault


@pytest.mark.parametrize(
    ("explanation", "fault"),
    [
        ("Remote host said: 550 No such user", Fault.DEAD),
        ("Remote host said: 450 No such user", Fault.RECIPIENT),
        ("Delivery is delayed: unknown user", None),
        ("Connection refused", Fault.OURS),
        ("** Message blocked **\n\nYour message to ada@example.org has been blocked.", Fault.OURS),
        ("You have reached a limit for sending mail. Your message was not sent.", Fault.OURS),
        ("Viestiä ei voitu toimittaa.", Fault.OURS),
    ],
)
def test_a_bounce_in_prose_is_judged_without_the_mail_that_it_quotes(explanation, fault):
    reading = reply(f"{explanation}\n\n{OURS}", From="MAILER-DAEMON@example.org")
    assert (reading.mail_ids, reading.failure and reading.failure.fault) == ((MAIL_ID,), fault)


def test_an_unmarked_absence_note_to_the_bounce_address_is_no_failure():
    to = [f"play+bounce-{MAIL_ID}@stein.example"]
    assert read_mail(mail("I am away until Monday."), sender="", recipients=to).failure is None


@pytest.mark.parametrize("kind", ["text/rfc822-headers", "message/rfc822"])
def test_the_mail_id_is_found_in_an_encoded_part(kind):
    encoded = base64.encodebytes(OURS.encode()).decode()
    returned = f"Content-Type: {kind}\nContent-Transfer-Encoding: base64\n\n{encoded}"
    assert report("failed", "5.1.1", "550", returned).mail_ids == (MAIL_ID,)


def test_the_mail_id_is_found_in_the_envelope():
    reading = read_mail(mail(), sender="", recipients=[f"play+bounce-{MAIL_ID}@stein.example"])
    assert reading.mail_ids == (MAIL_ID,)


@pytest.mark.parametrize(("feedback", "ids"), [("abuse", (MAIL_ID,)), ("auth-failure", ())])
def test_a_complaint_names_the_mail_that_somebody_objects_to(feedback, ids):
    part = f"Content-Type: message/feedback-report\n\nFeedback-Type: {feedback}\n"
    reading = read_mail(multipart("report", part, RETURNED))
    assert (reading.kind, reading.mail_ids, reading.failure) == (Nature.COMPLAINT, ids, None)
