"""Broken mail is read as far as it goes, and absurd mail is refused."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.engine import notation
from pbem.engine.errors import MalformedError
from pbem.engine.moves import Answer, Move
from pbem.inbound.message import limits
from pbem.inbound.message.limits import Excess, RefusedMailError
from pbem.inbound.reading import Nature, glance, read_mail
from tests.inbound.samples import FIXTURES, mail, multipart, reply


def nested(depth):
    levels = (f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(depth))
    return f"{''.join(levels)}\nS-210".encode()


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: mail("x" * limits.MAX_BYTES), Excess.SIZE),
        (lambda: multipart("mixed", *[""] * 100_000), Excess.PARTS),
        (lambda: nested(5000), Excess.DEPTH),
        (lambda: b"Content-Type: message/rfc822\n\n" * 5000, Excess.DEPTH),
        (lambda: mail(Subject="x" * 1_000_000), Excess.HEADERS),
        (lambda: b"X: y\n" * 10_000, Excess.HEADERS),
    ],
)
def test_absurd_mail_is_refused(build, cause):
    with pytest.raises(RefusedMailError, match="The mail") as refusal:
        read_mail(build())
    assert refusal.value.cause is cause


@pytest.mark.parametrize(
    "raw",
    [
        nested(limits.MAX_DEPTH),
        mail("S-210", Content_Type="text/plain; charset=x-unknown"),
        mail("S-210", Content_Type="text/plain; charset=hex"),
        mail("S-210", Content_Type="text/plain; charset*=a; charset*0=b"),
        mail("S–210", Content_Type="text/plain; charset=us-ascii"),
        mail("S–210", Content_Type="text/plain; charset=punycode"),
        mail("S?210", Content_Type="text/plain; charset=iso-8859-1").replace(b"?", b"\x96"),
        mail("S-210", Content_Type="nonsense"),
        mail("S-210", Content_Type="multipart/mixed"),
        mail("Uy0y\n!MTA", Content_Transfer_Encoding="base64"),
        mail("S=2D210", Content_Transfer_Encoding="Quoted-Printable (by hand)"),
        mail("--cut\n\nS-210", Content_Type="multipart/mixed; boundary=cut"),
        mail("S-210").replace(b"\n", b"\r"),
        b"From ada@example.org Fri Mar  6 18:04:11 2026\n" + mail("S-210"),
        multipart("alternative", "\n ", "Content-Type: text/html\n\nS-210"),
        multipart("mixed", "Content-Type: image/png\n\nS-310", "\nS-210"),
        multipart("mixed", "\nS-210", "Content-Disposition: attachment\n\nS-310"),
        multipart("mixed", "\nS-210", "Content-Type: message/rfc822\n\nFrom: a@b\n\nS-310"),
    ],
    ids=lambda raw: str(len(raw)),
)
def test_odd_mail_is_still_read(raw):
    assert read_mail(raw).command == "S-210"


@pytest.mark.parametrize("piece", ["<a ", "<!--", '<a b="', "&#1", "<", "1", " ", "\n", "\u0301"])
@pytest.mark.parametrize("kind", ["text/plain", "text/html"])
def test_a_move_survives_a_flood_behind_it(kind, piece):
    line_break = "<br>" if kind == "text/html" else "\n"
    text = f"S-210{line_break}Regards{line_break}{piece * 50_000}"
    assert reply(text, Content_Type=kind).command == "S-210"


PIECES = st.sampled_from(
    [
        *["S-210", "x200", "T3", "pass", "home", "new", "2", "٣", "not", "Hi", "a@b.c", "wrote:"],
        *[" ", "\n", "\n\n", "> ", "-", ",", ".", "?", "<", "<div>", "<blockquote>", "&#", "From:"],
        *["https://a/m/" + "a" * 26 + "?move=", "=?utf-8?b?", "=?x?q?", "?=", ";", "*=", "'", '"'],
    ]
)
TEXTS = st.lists(PIECES | st.text(max_size=5), max_size=25).map("".join)
SAMPLES = st.sampled_from(sorted(FIXTURES.glob("*.eml"))).map(lambda path: path.read_bytes())


def check(raw):
    reading = read_mail(raw)
    assert (reading.request is not None) == (reading.kind is Nature.REPLY)
    assert glance(raw).tokens == reading.tokens
    assert not set(reading.subject + reading.author_name) & set("\r\n\0")


@given(st.binary())
def test_arbitrary_bytes_are_read(raw):
    check(raw)


@given(TEXTS, TEXTS, st.sampled_from(["text/plain", "text/html", "multipart/report"]))
def test_arbitrary_text_is_read(body, value, kind):
    check(mail(body, Content_Type=f"{kind}; charset={value}", Subject=value, From=value))


@given(SAMPLES, st.integers(0, 2000), st.integers(0, 200), st.binary(max_size=20))
def test_damaged_mail_is_read(raw, at, length, noise):
    check(raw[:at] + noise + raw[at + length :])


@given(TEXTS)
def test_nothing_in_a_quote_is_played(text):
    quote = "".join(f"> {line}\n" for line in text.splitlines())
    assert reply(quote).command is None


@given(TEXTS)
def test_the_notation_reads_or_refuses_anything(text):
    with suppress(MalformedError):
        assert isinstance(notation.read(text), Move | Answer)
