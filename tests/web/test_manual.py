import re
from pathlib import Path

from pbem.store.mails import MailKind

INTERFACES = Path(__file__).parents[2] / "docs" / "interfaces.md"


def test_the_manual_lists_every_kind_of_mail():
    row = re.search(r"\| `X-PBEM-Kind` \|(.*)", INTERFACES.read_text(encoding="utf-8"))[1]
    assert set(re.findall(r"`([a-z-]+)`", row)) == {*MailKind, "doctor", "alert"}
