import pytest

from pbem.mail.status import is_dead_mailbox, is_recipients_trouble


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (550, "5.1.1 <spam@example.org>: Recipient address rejected"),
        (550, "5.1.1 User unknown in relay recipient table"),
        (550, "5.2.1 The email account that you tried to reach is disabled"),
        (550, "No such user here [4.2.2.1]"),
        (550, "Requested action not taken: mailbox unavailable"),
        (554, "This user doesn't have a mail.example account"),
    ],
)
def test_an_unknown_or_disabled_mailbox_is_dead(code, text):
    assert is_dead_mailbox(code, text)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (450, "4.1.1 User unknown"),
        (550, "4.4.7 Expired: user unknown"),
        (552, "5.2.2 Mailbox full"),
        (550, "Mailbox unavailable: over quota"),
        (550, "5.2.1 The user is receiving mail at a rate that prevents delivery"),
        (550, "5.7.1 Mailbox unavailable"),
        (550, "Mailbox unavailable. Rejected due to policy restrictions"),
        (550, "5.4.5 Daily sending limit exceeded"),
        (550, "5.1.1 Sender address rejected: user unknown"),
        (554, "Relay access denied"),
        (535, "Account disabled"),
        (550, ""),
    ],
)
def test_other_refusals_do_not_count_against_an_address(code, text):
    assert not is_dead_mailbox(code, text)


@pytest.mark.parametrize(
    ("code", "text", "theirs"),
    [
        (450, "4.1.2 <a@b.example>: Recipient address rejected: Domain not found", True),
        (550, "Unrouteable address", True),
        (552, "Requested action aborted: exceeded storage allocation", True),
        (452, "4.2.2 The mailbox is over quota", True),
        (450, "4.1.8 <us@b.example>: Sender address rejected: Domain not found", False),
        (554, "5.7.1 Relay access denied", False),
        (550, "5.4.5 Daily sending quota exceeded", False),
        (451, "4.3.0 Try again later", False),
    ],
)
def test_whose_trouble_an_answer_names(code, text, theirs):
    assert is_recipients_trouble(code, text) is theirs
