from datetime import UTC, datetime
from email import message_from_bytes, policy

from pbem.mail.letter import Letter
from pbem.mail.message import Envelope, pack
from pbem.settings import Settings


def packed(letter, thread=None, **settings):
    envelope = Envelope(
        "anna@example.org", "k" * 26, "t" * 26, 1, datetime.now(UTC), "http://x", thread, {}
    )
    return pack(letter, envelope, Settings(**settings)).data


def test_each_picture_is_found_by_its_content_id_and_an_attachment_stands_beside_the_text():
    html = '<img src="cid:move"><img src="cid:move-2">'
    letter = Letter("Hi", "Grüße", html, {"move": b"1", "move-2": b"2"}, {"Brett.png": b"3"})
    mail = message_from_bytes(packed(letter), policy=policy.default)
    shown = {part["Content-ID"][1:-1]: part.get_content() for part in list(mail.walk())[5:7]}
    sources = mail.get_body(("html",)).get_content().split('"')[1::2]
    assert [shown[source.removeprefix("cid:")] for source in sources] == [b"1", b"2"]
    assert mail.get_body(("related",)).get_param("type") == "text/html"
    assert mail.get_body(("plain",)).get_content().strip() == "Grüße"
    (attached,) = mail.iter_attachments()
    assert (attached.get_filename(), attached.get_content()) == ("Brett.png", b"3")


def test_long_ids_and_addresses_are_written_as_they_are():
    domain, theirs = f"{'long.' * 16}example.org", f"<{'x' * 120}@example.org>"
    sender = f'"Müller, Söhne" <spiel@{domain}>'
    data = packed(Letter("Hi", "Hi", "Hi"), [theirs], mail_from=sender)
    assert data.count(theirs.encode()) == 2
    assert f"<{'t' * 26}.1@{domain}>".encode() in data
    (reply_to,) = message_from_bytes(data, policy=policy.default)["Reply-To"].addresses
    assert reply_to.display_name == "Müller, Söhne"
    assert reply_to.addr_spec == f"spiel+{'t' * 26}@{domain}"
