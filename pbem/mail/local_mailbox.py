"""Where mail lands when there is no SMTP server: a folder of .eml files, shown on a page."""

import re
import textwrap
import time
from dataclasses import dataclass
from datetime import datetime
from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from email.utils import formatdate, make_msgid
from pathlib import Path

from pbem.mail.message import Parcel
from pbem.mail.smtp import NotSentError

_PARSER = BytesParser(EmailMessage, policy=policy.default)


@dataclass(frozen=True, slots=True)
class LocalMailbox:
    folder: Path

    def send(self, parcel: Parcel) -> None:
        draft = self.folder / f"{time.time_ns()}.part"
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            draft.write_bytes(parcel.data)
            draft.rename(draft.with_suffix(".eml"))  # The page never sees half a mail.
        except OSError as error:
            raise NotSentError(f"{self.folder} cannot be written ({error.strerror})") from error

    def close(self) -> None:
        """There is no connection to close."""

    def purge(self, before: datetime) -> None:
        """Also removes the drafts that a crash has left."""
        for path in self.folder.glob("[0-9]*"):
            ours = re.fullmatch(r"([0-9]+)\.(eml|part)", path.name)
            if ours and int(ours[1]) < before.timestamp() * 10**9:
                path.unlink(missing_ok=True)

    def count(self) -> int:
        return len(list(self.folder.glob("[0-9]*.eml")))

    def newest(self, count: int) -> dict[int, EmailMessage]:
        """The headers of the latest mails, by number."""
        paths = sorted(self.folder.glob("[0-9]*.eml"), reverse=True)[:count]
        return {int(path.stem): _PARSER.parsebytes(path.read_bytes(), True) for path in paths}

    def read(self, number: int) -> EmailMessage | None:
        path = self.folder / f"{number}.eml"
        return _PARSER.parsebytes(path.read_bytes()) if number < 10**20 and path.is_file() else None


def reply(mail: EmailMessage, text: str) -> Parcel:
    """What a mail program would send: `text`, with the mail quoted below it."""
    answer = EmailMessage(policy.SMTP)
    answer["From"], answer["To"] = mail["To"], mail["Reply-To"]
    answer["Date"], answer["Message-ID"] = formatdate(), make_msgid(domain="localhost")
    answer["Subject"] = "Re: Stein der Weisen"
    answer["In-Reply-To"] = mail["Message-ID"]
    body = mail.get_body(("plain",))
    quote = textwrap.indent(body.get_content() if body else "", "> ", lambda _line: True)
    answer.set_content(f"{text}\n\n{quote}")
    return Parcel(
        mail["To"].addresses[0].addr_spec,
        mail["Reply-To"].addresses[0].addr_spec,
        answer.as_bytes(),
    )
