"""Mails for the tests of reading."""

from pathlib import Path

from pbem.inbound.reading import Reading, read_mail

FIXTURES = Path(__file__).parent / "fixtures"
PUBLIC = Path(__file__).parents[3] / "shared" / "mail"
TOKEN = "abcdefghijklmnopqrstuvwxyz"
MAIL_ID = "234567abcdefghijklmnopqrst"


def mail(body: str = "", **fields: str) -> bytes:
    """A reply. `In_Reply_To=…` sets that field."""
    fields = {
        "From": "Ada <ada@example.org>",
        "To": "play@stein.example",
        "Subject": "Re: Your turn",
        "Content_Type": "text/plain; charset=utf-8",
    } | fields
    head = "".join(f"{name.replace('_', '-')}: {value}\n" for name, value in fields.items())
    return f"{head}\n{body}".encode()


def multipart(subtype: str, *parts: str, **fields: str) -> bytes:
    body = "".join(f"--cut\n{part}\n" for part in parts) + "--cut--\n"
    return mail(body, Content_Type=f"multipart/{subtype}; boundary=cut", **fields)


def reply(body: str = "", **fields: str) -> Reading:
    return read_mail(mail(body, **fields))
