import pytest

from pbem.services.base import address_lists
from pbem.services.base.errors import RefusedError

BOTH = [("anna@example.org", "Anna Berg"), ("ben@example.org", "Ben O'Neill")]
BARE = [("anna@example.org", "Anna"), ("ben@example.org", "Ben")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("To: Anna Berg <anna@example.org>, Ben O'Neill <ben@example.org>", BOTH),
        ('An: "Berg, Anna" <Anna@Example.org>; "O\'Neill, Ben" <ben@example.org>;', BOTH),
        ("Berg, Anna <anna@example.org>; O'Neill, Ben <ben@example.org>", BOTH),
        ("Anna Berg <anna@example.org>, Ben O'Neill\r\n <ben@example.org>", BOTH),
        ("Anna Berg <anna@example.org>\nCc: Ben O'Neill <mailto:ben@example.org>", BOTH),
        ("Anna Berg (anna@example.org) and Ben O'Neill (ben@example.org)", BOTH),
        ("Name\tE-Mail\r\nAnna Berg\tanna@example.org\r\nBen O'Neill\tben@example.org\r\n", BOTH),
        ("1\tAnna\tBerg\tanna@example.org\t1650\n2\tBen\tO'Neill\tben@example.org\t", BOTH),
        ("\ufeffMail;Name\nanna@example.org;Anna Berg\n;\nben@example.org;Ben O'Neill", BOTH),
        ('"Anna Berg","anna@example.org"\n"Ben O\'Neill","ben@example.org"', BOTH),
        ("1. Anna Berg: anna@example.org\n2. Ben O'Neill - ben@example.org", BOTH),
        ("Email address\nanna@example.org\xa0\n\nben@example.org\nANNA@example.org", BARE),
        ("anna@example.org ben@example.org.", BARE),
        ("'anna@example.org' <anna@example.org>; \"ben@example.org\" <ben@example.org>", BARE),
        ("", []),
    ],
)
def test_a_list_is_read_as_people_keep_it(text, expected):
    assert [(each.address, each.name) for each in address_lists.read(text)] == expected


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("anna@example.org\nBen O'Neill\t\ncleo@example.org", "Ben O'Neill"),
        ("anna@example.org, ben.example.org, cleo@example.org", "ben.example.org"),
        ("anna@example.org, ben@example", "ben@example"),
        ("Ben\nanna@example.org", "Ben"),
        ("a" * 30_001, "30000"),
    ],
)
def test_whoever_would_be_left_out_is_named(text, named):
    with pytest.raises(RefusedError, match=named):
        address_lists.read(text)


def test_computer_players_can_be_listed_more_than_once():
    assert address_lists.read("bot:easy, bot:easy\nBot:Master") == ["easy", "easy", "master"]
