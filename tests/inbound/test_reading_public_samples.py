"""Real mail from two public collections, which lie beside the checkout and not in it."""

import re

import pytest

from pbem.inbound.reading import Nature, read_mail
from tests.inbound.samples import PUBLIC, reply

pytestmark = pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public samples are absent")

MOVE = "S-210 S-213"
DECOY = "S-310 S-315"
QUOTE_MARK = re.compile(r"^(\w*>|\|)", re.MULTILINE)
# Their "typed" text stands unmarked under an attribution or a header block, just like a quote.
LIKE_A_QUOTE = {"embedded_email_17", "embedded_email_18", "forwarded_message"}


def test_real_bounces_are_no_replies():
    readings = {p.name: read_mail(p.read_bytes()) for p in (PUBLIC / "bounces").glob("*.eml")}
    replies = [name for name, reading in readings.items() if reading.kind is Nature.REPLY]
    assert len(replies) < len(readings) / 100
    assert not any(reading.command for reading in readings.values())
    for prefix, kind in [("arf-", Nature.COMPLAINT), ("rfc3834-", Nature.AUTO_REPLY)]:
        assert {r.kind for name, r in readings.items() if name.startswith(prefix)} == {kind}


def around_typed_text(path):
    whole = path.read_text(encoding="utf-8")
    typed = (PUBLIC / "replies" / "trimmed" / path.name).read_text(encoding="utf-8").strip()
    if typed not in whole:  # It is interleaved with the quote.
        typed = typed.splitlines()[0]
    at = whole.index(typed)
    return whole[:at], whole[at + len(typed) :]


def with_decoys(text):
    """A decoy follows every line of a marked quote, or else ends the unmarked one."""
    marked = [line for line in text.split("\n") if QUOTE_MARK.match(line) and line[-1] != ":"]
    if not marked:
        return f"{text}\n\n{DECOY}\n" if re.search(r"\d:\d|@|Original", text) else text
    lines = text.split("\n")
    return "\n".join(f"{line}\n> {DECOY}" if line in marked else line for line in lines)


@pytest.mark.parametrize("path", sorted(PUBLIC.glob("replies/emails/*")), ids=lambda p: p.stem)
def test_a_move_in_place_of_the_typed_text_is_found_and_none_in_the_quote(path):
    before, after = map(with_decoys, around_typed_text(path))
    expected = None if path.stem in LIKE_A_QUOTE else MOVE
    moved, silent = reply(f"{before}{MOVE}\n{after}"), reply(f"{before}\n{after}")
    assert (moved.command or moved.proposed) == expected
    assert (silent.command, silent.proposed) == (None, None)
