import pytest

from pbem.mail.status import Fault, fault_in

ANSWERS = {
    Fault.DEAD: [
        "550 5.1.1 <spam@example.org>: Recipient address rejected",
        "550 5.1.1 User unknown in relay recipient table",
        "550 5.2.1 The email account that you tried to reach is disabled",
        "550 No such user here [4.2.2.1]",
        "550 5.1.1 Requested action not taken: mailbox unavailable",
        "554 This user doesn't have a mail.example account",
    ],
    Fault.RECIPIENT: [
        "550 Requested action not taken: mailbox unavailable",
        "450 4.1.1 User unknown",
        "550 4.4.7 Expired: user unknown",
        "552 5.2.2 Mailbox full",
        "452 4.2.2 The mailbox is over quota. Try again later",
        "550 Mailbox unavailable: over quota",
        "552 Requested action aborted: exceeded storage allocation",
        "450 4.1.2 <a@b.example>: Recipient address rejected: Domain not found",
        "550 Unrouteable address",
    ],
    Fault.OURS: [
        "550 Requested action not taken: mailbox unavailable Failure sending mail. Try again later",
        "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
        "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException",
        "550 5.1.1 User unknown. Bitte versuchen Sie es später",
        "550 5.1.1 192.0.2.1 has sent to too many recipients this hour",
        "550 5.1.1 Hourly limit exceeded",
        "550 5.2.1 The user is receiving mail at a rate that prevents delivery",
        "550 5.7.26 This mail is unauthenticated",
        "550 5.7.1 Mailbox unavailable",
        "550 Mailbox unavailable. Rejected due to policy restrictions",
        "550 5.4.5 Daily sending quota exceeded",
        "550 5.1.1 Sender address rejected: user unknown",
        "450 4.1.8 <us@b.example>: Sender address rejected: Domain not found",
        "554 Relay access denied",
        "535 Account disabled",
        "451 4.3.0 Try again later",
        "550 Das geht so nicht",
        "550 ",
    ],
}


@pytest.mark.parametrize(
    ("answer", "fault"), [(answer, fault) for fault in ANSWERS for answer in ANSWERS[fault]]
)
def test_an_answer_counts_against_an_address_only_if_it_is_unambiguous(answer, fault):
    assert fault_in(int(answer[:3]), answer[4:]) is fault
