import pytest

from harness.positions import position
from tests.mail.helpers import FULL, UNKNOWN, refusing, returned


def names(world, game):
    return world.game(game)["names"]


def mistyped(world):
    """A running game that waits for Ben, and the mail that tells Anna of the bounce."""
    refusing(world, UNKNOWN, "bne", "bem")
    game = world.start("anna", "bne", position=position([], [305]))
    world.reply(world.last("anna", "turn"), "pass")
    return game, world.last("anna", "trouble")


def confirmed(world, mail, typed):
    (question,) = world.reply(mail, typed)
    assert question.kind == "confirm", question.words
    return world.reply(question, "yes")


@pytest.mark.parametrize(
    "typed",
    [
        "right address: ben@example.org",
        "ben@example.org",
        "Oh, es muss ben@example.org heißen, nicht bne@example.org!",
        "neue Adresse ben@example.org",
        "correct bne@example.org to ben@example.org",
    ],
)
def test_the_host_replies_with_the_right_address_and_the_seat_is_kept(world, typed):
    game, trouble = mistyped(world)
    assert "reply with the right one. The seat is kept." in trouble.words
    old_link = world.board(game)
    mails = confirmed(world, trouble, typed)
    assert {m.kind for m in mails if m.to == "ben@example.org"} == {"start", "turn", "rules"}
    assert names(world, game) == ["Anna", "Ben"] and world.guest.get(old_link).status_code == 404
    assert "turn" in [mail.kind for mail in world.reply(world.last("ben", "turn"), "pass")]


def test_a_second_typo_is_mended_too_and_other_games_are_not_touched(world):
    game, trouble = mistyped(world)
    other = world.start("cleo", "bne")
    confirmed(world, trouble, "bem@example.org")
    confirmed(world, world.last("anna", "turn"), "correct ben@example.org")
    assert (names(world, game), names(world, other)) == (["Anna", "Ben"], ["Cleo", "Bne"])


def test_a_withdrawn_address_leaves_its_seat_to_the_computer(world):
    game, trouble = mistyped(world)
    assert "turn" in [mail.kind for mail in confirmed(world, trouble, "uninvite")]
    assert "Computer" in names(world, game)[1]


@pytest.mark.parametrize("who", ["works", "has played", "is full"])
@pytest.mark.parametrize("typed", ["correct ben@example.org zoe@example.org", "uninvite"])
def test_a_real_players_seat_cannot_be_taken(world, who, typed):
    if who == "has played":
        world.play(world.start("ben", "cleo", position=position()), "pass")
    game = world.start("anna", "ben", position=position())
    turn = world.last("anna", "turn")
    refusing(world, {"works": None, "has played": UNKNOWN, "is full": FULL}[who], "ben")
    world.reply(turn, "pass")
    (refusal,) = world.reply(turn, typed)
    assert "A host can change only" in refusal.words and names(world, game) == ["Anna", "Ben"]


def test_only_the_host_corrects(world):
    refusing(world, UNKNOWN, "bne")
    world.start("anna", "cleo", "bne")
    (refusal,) = world.reply(world.last("cleo", "start"), "correct zoe@example.org")
    assert "Only the host" in refusal.words


def test_nobody_is_seated_who_takes_no_invitations(world):
    world.player("ben", invitations=False)
    game, trouble = mistyped(world)
    (refusal,) = confirmed(world, trouble, "ben@example.org")
    assert "takes no invitations" in refusal.words and names(world, game) == ["Anna", "Bne"]


def test_an_invitation_that_came_back_goes_to_the_right_address_with_its_name(world):
    world.browser("anna").press("/games/new", guests="Oma Erika <erkia@example.org>")
    world.receive(returned(world.last("erkia", "invitation"), UNKNOWN))
    confirmed(world, world.last("anna", "news"), "erika@example.org")
    world.reply(world.last("erika", "invitation"), "accept")
    assert names(world, 1) == ["Anna", "Oma Erika"]
