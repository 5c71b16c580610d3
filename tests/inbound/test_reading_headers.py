"""Who wrote a mail, and which decision it concerns."""

import pytest

from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.reading import Nature, glance, read_mail
from tests.inbound.samples import MAIL_ID, TOKEN, mail, reply


def test_tokens_come_from_envelope_recipients_thread_and_subject_in_that_order():
    a, b, c, d, e, f, g = (letter * 26 for letter in "abcdefg")
    raw = mail(
        Subject=f"Re: Your turn [{g}]",
        References=f"<{f}.1@stein.example>\n <{e}.2@stein.example> <{d}.3@stein.example>",
        In_Reply_To=f"<{d}.3@stein.example>",
        To=f"Stein <PLAY+{c.upper()}@stein.example>",
        Delivered_To=f"play+{b}@stein.example",
    )
    assert read_mail(raw, recipients=[f"play+{a}@stein.example"]).tokens == (a, b, c, d, e, f, g)


@pytest.mark.parametrize("tag", [TOKEN[1:], f"{TOKEN}a", f"1{TOKEN[1:]}", f"bounce-{MAIL_ID}"])
def test_other_tags_are_no_tokens(tag):
    assert reply(To=f"play+{tag}@stein.example").tokens == ()


def test_a_token_in_the_body_is_no_candidate():
    assert reply(f"> Reply to play+{TOKEN}@stein.example").tokens == ()


def test_author_and_subject_are_decoded_onto_one_line():
    reading = reply(
        From="=?iso-8859-1?q?J=F6rg=2C_K?= <Joerg@Example.org>",
        Subject="Aw: Grüße =?utf-8?q?f=C3?=\n =?utf-8?q?=BCr=0D=0ABcc:_x=00?=",
    )
    assert (reading.author, reading.author_name) == ("joerg@example.org", "Jörg, K")
    assert reading.subject == "Aw: Grüße für Bcc: x"


@pytest.mark.parametrize("author", ["", "Ada", "(" * 1900, "a@" + "b" * 300])
def test_a_malformed_author_is_nobody(author):
    assert reply(From=author).author is None


def test_only_well_formed_ids_are_kept():
    reading = reply(
        Message_ID="<not an id>",
        References="<a@b> junk <c d@e> <ü@f> <=?utf-8?q?=0A?=@g> <h@[192.0.2.1]>",
    )
    assert (reading.message_id, reading.references) == (None, ("<a@b>", "<h@[192.0.2.1]>"))
    assert reply(In_Reply_To="<a@b> (Stein)").references == ("<a@b>",)


def test_a_glance_at_the_headers_tells_whether_a_mail_is_ours():
    assert glance(mail(To=f"ada+{TOKEN}@example.org")).tokens == (TOKEN,)
    assert glance(mail(Subject="Hilfe")).command == Command(Verb.HELP)
    assert glance(mail(To=f"ada+bounce-{MAIL_ID}@example.org")).tokens == ()
    own = glance(mail(Subject="help", X_PBEM_Kind="help"))
    assert (own.kind, own.command) == (Nature.AUTO_REPLY, None)
