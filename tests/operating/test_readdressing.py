import pytest

from tests.mail.helpers import UNKNOWN, deadline, refusing, start


@pytest.fixture
def mistyped(world):
    refusing(world, UNKNOWN, "bne")
    start(world, "bne", "anna")
    world.after(seconds=1)
    return world.board(1)


@pytest.mark.parametrize("is_member", [False, True])
def test_a_mistyped_address_is_listed_and_mended(world, pbem, mistyped, is_member):
    if is_member:
        world.browser("ben")
    line = pbem("mail", "list").split("\t")
    assert (line[1], line[4]) == ("bounced", "bne@example.org") and "readdress" in line[5]
    assert "whom mail does not reach" in pbem("status", exits=1)

    said = pbem("readdress", "bne@example.org", "Ben@example.org")
    assert said == "Mail for Ben now goes to ben@example.org.\n"
    sent = sorted((mail.to, mail.kind) for mail in world.work())
    assert sent == [("ben@example.org", "start"), ("ben@example.org", "turn")]
    assert deadline(world) and world.game(1)["names"] == ["Ben", "Anna"]
    assert world.guest.get(mistyped).status_code == 404
    assert pbem("status").endswith("All is well.\n")


def test_an_address_that_was_stopped_wrongly_is_tried_again(world, pbem, mistyped):
    refusing(world, None)
    pbem("mail", "retry", pbem("mail", "list").split("\t")[0])
    assert [mail.kind for mail in world.work()] == ["turn"]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("eve@example.org", "ben@example.org", "No player has"),
        ("bne@example.org", "ben", "is not an email address"),
        ("bne@example.org", "bne@example.org", "the same"),
        ("bne@example.org", "anna@example.org", "has a seat in game 1 already"),
    ],
)
def test_what_cannot_be_done_changes_nothing(world, pbem, mistyped, old, new, says):
    assert says in pbem("readdress", old, new, exits=1)
    assert world.guest.get(mistyped).status_code == 200
