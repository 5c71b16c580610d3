"""The quote holds our own moves, and is never read."""

import re

import pytest

from pbem.inbound.grammar.commands import Trouble, Unreadable
from pbem.inbound.reading import Nature, read_mail
from pbem.mail.status import MASTHEAD
from tests.inbound.samples import FIXTURES, TOKEN, reply

MOVE = "S-210 S-210x200 200-236"
NOTHING = Unreadable(Trouble.NOTHING_TYPED)
CLIENTS = [
    "apple-mail",
    "gmail",
    "gmx",
    "ios",
    "mutt",
    "outlook",
    "outlook-desktop",
    "thunderbird",
    "web-de-app",
]


def as_sent(raw):
    return raw


def with_crlf(raw):
    return raw.replace(b"\n", b"\r\n")


def html_only(raw):
    return raw.replace(b"text/plain", b"x/unknown") if b"text/html" in raw else raw


def without_masthead(raw):
    return re.sub(rb"&#9670;|=E2=97=86|\xe2\x97\x86", b"", raw)


@pytest.mark.parametrize("form", [as_sent, with_crlf, html_only, without_masthead])
@pytest.mark.parametrize("client", CLIENTS)
def test_each_mail_program_is_read(client, form):
    moved = read_mail(form((FIXTURES / f"{client}-move.eml").read_bytes()))
    silent = read_mail(form((FIXTURES / f"{client}-nothing.eml").read_bytes()))
    assert (moved.kind, moved.tokens, moved.command) == (Nature.REPLY, (TOKEN,), MOVE)
    assert (silent.kind, silent.request, silent.typed) == (Nature.REPLY, NOTHING, "")


ATTRIBUTIONS = [
    "On Fri, Mar 6, 2026 at 5:58 PM Stein <play@stein.example>\nwrote:",
    "On Fri, Mar 6, 2026 at 5:58 PM Stein <play@stein.example\n> wrote:",
    "Stein <play@stein.example> schrieb am Fr., 6.\nMärz 2026, 17:58:",
    "Le ven. 6 mars 2026 à 17:58, Stein\n<play@stein.example>\na écrit :",
    "2026年3月6日(金) 17:58 Stein <play@stein.example>:",
    "Ar Gwen, 6 Maw 2026 am 17:58 ysgrifennodd Stein:",
    "Stein der Weisen wrote:",
    "---- On Fri, 06 Mar 2026 17:58:02 +0100 Stein wrote ----",
]
UNMARKED = [
    "-----Original Message-----",
    "From: Stein\nSent: Friday\nTo: Ada",
    "*Von:* Stein <play@stein.example>\n*Betreff:* Du bist dran",
    "Oddi wrth: Stein <play@stein.example>\nAnfonwyd: 6 Mawrth\nAt: Ada",
    MASTHEAD,
]


@pytest.mark.parametrize("introduction", ATTRIBUTIONS + UNMARKED)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_an_unmarked_quote_is_never_read(introduction, gap):
    quote = f"{gap}{introduction}{gap}S-310 S-315\n"
    assert reply(quote).request == NOTHING
    assert reply(f"pass{quote}").command == "pass"
    assert reply(f"S-210\nS-213{quote}").command == "S-210 S-213"


@pytest.mark.parametrize("attribution", ATTRIBUTIONS[:-1])
def test_a_move_may_stand_below_a_marked_quote(attribution):
    assert reply(f"{attribution}\n\n> S-310\n\nS-210").typed == "S-210"


def test_a_quote_that_was_run_into_the_typed_line_is_cut_off():
    text = "S-210Sent from my Galaxy-------- Original message --------From: Stein S-310"
    assert reply(text).command == "S-210"


def test_the_wrapped_end_of_a_quoted_line_is_quote():
    assert reply(f"> {'word ' * 14}\nS-310\n> more").request == NOTHING


def test_flowed_text_is_unfolded_within_its_quote_level():
    flowed = "text/plain; format=flowed; delsp=yes"
    assert reply("> try \nS-2 \n10", Content_Type=flowed).command == "S-210"
    assert reply("I will not  \npass", Content_Type=flowed).typed == "I will not pass"


@pytest.mark.parametrize(
    "markup",
    [
        "<blockquote><blockquote>1</blockquote>S-310</blockquote>S-210",
        'S-210<div class="yahoo_quoted"><div>a</div>S-310</div>',
        '<a title="a > b">S&#8209;2</a><b>10</b><!-- S-310 --><style>S-310</style>',
        '<div style="display:none">S-310</div><s>S-410</s> S-210',
        "<pre>S-210\n&gt; S-310</pre>",
        "S-210<blockquote>S-310",
        "<html><body></body></html>S-210",
        "<ol><li>S-210</li></ol>",
        pytest.param(f'<img src="data:image/png;base64,{"A" * 900_000}">S-210', id="picture"),
    ],
)
def test_html_is_read_as_it_is_shown(markup):
    assert reply(markup, Content_Type="text/html").command == "S-210"
