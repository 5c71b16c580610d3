import pytest

from pbem.search.computer import Level
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.user_input import Contact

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
    assert user_input.guests(text) == [BEN, CLEO]


def test_names_with_commas_and_computer_players_are_guests_too():
    assert user_input.guests('"Müller, Jörg" <jm@example.org>, BOT:Strong') == [
        Contact("jm@example.org", "Müller, Jörg"),
        Level.STRONG,
    ]


@pytest.mark.parametrize("text", ["ben", "ben@gmail", "bot:genius", "a@b@example.org", "x" * 2001])
def test_what_is_no_guest_is_refused(text):
    with pytest.raises(RefusedError):
        user_input.guests(text)


def test_a_name_is_one_line_of_visible_text():
    assert user_input.name(" Jo\u0308rg\r\nBcc:\x00 \u202ex ") == "Jörg Bcc: x"


@pytest.mark.parametrize("given", ["(" * 1500, "\u3164", "\u200d"])
def test_a_name_that_shows_nothing_gives_way_to_the_address(given):
    assert user_input.contact(f"{given}<sam@example.org>") == user_input.Contact(
        "sam@example.org", "Sam"
    )


@pytest.mark.parametrize("name", ["\u3164", "\u200d", "\u2800 \u0301"])
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(RefusedError, match="the others will see"):
        user_input.name(name)
