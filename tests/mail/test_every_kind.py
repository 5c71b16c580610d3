import re

from harness.specimens import every_kind
from harness.world import World


def test_no_mail_spells_out_a_value_that_is_missing(sqlite, tmp_path):
    for mail in every_kind(World(sqlite, tmp_path)):
        for text in mail.subject, mail.text, mail.part("html"):
            assert not re.search(r"\b(None|Undefined)\b", text), mail.kind
