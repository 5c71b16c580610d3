import pytest

from pbem.search.computer import Level
from pbem.services import typed
from pbem.services.errors import RefusedError
from pbem.services.typed import Contact

BEN, CLEO = Contact("ben@example.org", "Ben"), Contact("cleo.k@example.org", "Cleo")


@pytest.mark.parametrize(
    "text",
    [
        "ben@example.org, cleo.k@example.org",
        " Ben@Example.org;\r\ncleo.k@example.org. ",
        "ben@example.org\u00a0and mailto:cleo.k@example.org",
        'Ben <ben@example.org> "Cleo" <cleo.k@example.org>;',
        "ben@example.org Cleo <cleo.k@example.org>",
        "'ben@example.org' <ben@example.org>\t<cleo.k@example.org>",
    ],
)
def test_lists_of_addresses_are_read_however_they_are_pasted(text):
    assert typed.guests(text) == [BEN, CLEO]


def test_names_with_commas_and_computer_players_are_guests_too():
    assert typed.guests('"Müller, Jörg" <jm@example.org>, BOT:Strong') == [
        Contact("jm@example.org", "Müller, Jörg"),
        Level.STRONG,
    ]


@pytest.mark.parametrize("text", ["ben", "ben@gmail", "bot:genius", "a@b@example.org", "x" * 2001])
def test_what_is_no_guest_is_refused(text):
    with pytest.raises(RefusedError):
        typed.guests(text)


def test_a_name_is_one_line_of_visible_text():
    assert typed.name(" Jo\u0308rg\r\nBcc:\x00 \u202ex ") == "Jörg Bcc: x"


@pytest.mark.parametrize("given", ["(" * 1500, "\u3164", "\u200d"])
def test_a_name_that_shows_nothing_gives_way_to_the_address(given):
    assert typed.contact(f"{given}<sam@example.org>") == typed.Contact("sam@example.org", "Sam")


@pytest.mark.parametrize("name", ["\u3164", "\u200d", "\u2800 \u0301"])
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(RefusedError, match="the others will see"):
        typed.name(name)
