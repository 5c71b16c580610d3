from base64 import b64encode

import pytest
from sqlalchemy import select

from harness.positions import position
from pbem.inbound.reading import read_mail
from pbem.inbound.transport import intake
from pbem.store.mails import Incoming
from tests.mail.helpers import BLOCKED, deadline, returned

PHOTO = bytes(range(256)) * 2000


def stored(world):
    with world.site.reading() as tx:
        return tx.db.scalars(select(Incoming.raw)).one()


def with_a_file(reply):
    reply.add_attachment(PHOTO, "image", "jpeg", filename="Straße.jpg")


def with_a_picture_in_its_html(reply):
    picture = f'<img src="data:image/jpeg;base64,{b64encode(PHOTO).decode()}">'
    reply.set_content(f"<p>S-310</p><p>say: Grüße</p>{picture}", "html", "iso-8859-1")


@pytest.mark.parametrize("enlarge", [with_a_file, with_a_picture_in_its_html])
def test_of_a_large_reply_only_what_is_read_is_kept(world, enlarge):
    world.start("anna", "ben", position=position())
    enlarge(reply := world.last("anna", "turn").reply("S-310\nsay: Grüße"))
    assert [mail.kind for mail in world.receive(reply)] == ["receipt", "turn"]
    assert world.receive(reply) == []
    assert len(stored(world)) < 20_000
    assert read_mail(stored(world)) == read_mail(reply.as_bytes())


def test_of_a_large_bounce_the_report_is_kept(world):
    world.start("anna", "ben", position=position())
    with_a_file(bounce := returned(world.last("anna", "turn"), BLOCKED))
    world.receive(bounce)
    assert len(stored(world)) < intake.KEPT_WHOLE + 1000 and deadline(world) is None
