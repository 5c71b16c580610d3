import pytest

from pbem.services.games import remarks, seats
from pbem.services.lobby import hosting
from pbem.services.waiting_room.wishes import Wish
from tests.waiting_room.helpers import enter, member, person, tables, waiting


@pytest.fixture
def database(sqlite):
    return sqlite


def sign_in(world, browser, page, name):
    browser.press(page, "Mail me a link", address=f"{name}@example.org")
    return browser.press(world.last(name, "sign-in").link("/sign-in/"), name=name.title())


def test_one_tap_waits_and_the_second_players_tap_starts_the_game(world):
    anna, ben = world.browser("anna"), world.browser("ben")
    for page in anna.press("/", "Find me a game"), anna.get("/"):
        for words in "2 players, 3 days a move", "until Monday 8 March", "Stop waiting":
            assert words in page.text
    page = ben.press("/", "Find me a game")
    assert page.request.path == "/games/1" and "We have found you a game" in page.text
    assert "Stop waiting" not in anna.get("/").text


def test_a_visitor_comes_from_the_home_page_through_sign_in(world):
    visitor = world.browser()
    assert 'href="/waiting-room"' in visitor.get("/").text
    page = sign_in(world, visitor, visitor.get("/waiting-room"), "anna")
    page = visitor.press(page, "Find me a game", size="4", move_hours="24", computers=True)
    assert "Computers then take the seats" in page.text
    assert waiting(world, "anna").wish == Wish(4, 24, True)


def test_the_wish_is_changed_and_the_room_is_left(world):
    anna = world.browser("anna")
    page = anna.press(anna.press("/", "Find me a game"), "Save", size="3")
    assert waiting(world, "anna").wish == Wish(3)
    assert "You have left the waiting room" in anna.press("/", "Stop waiting").text
    assert "no longer waiting" in anna.press(page, "Stop waiting").text


def test_a_table_that_others_wait_for_takes_one_tap_and_leaves_the_switch_alone(world):
    member(world, "robot", program=True)
    enter(world, "robot", move_hours=24)
    anna = world.browser("anna")
    assert "Others are waiting" not in anna.get("/waiting-room").text
    page = anna.press("/", "Find me a game", meets_programs=True)
    anna.press(page, "2 players, 1 day a move")
    assert len(tables(world)) == 1


def test_a_refusal_names_its_cause(world):
    anna = world.browser("anna")
    assert "two to six" in anna.submit("/waiting-room", size="9").text
    world.player("anna", vacation_until=world.now.replace(day=5))
    assert "while you are on vacation" in anna.press("/", "Find me a game").text


def test_a_game_that_is_called_off_offers_another(world):
    enter(world, "anna", move_hours=24)
    enter(world, "ben", move_hours=24)
    anna, ben = world.browser("anna"), world.browser("ben")
    assert "before your first move, the game is called off" in ben.get("/games/1").text
    ben.press("/games/1", "Resign")
    anna.press("/games/1", "Find me another game")
    assert waiting(world, "anna").wish == Wish(move_hours=24)
    assert "We are looking for another game" in anna.get("/games/1").text


def test_a_game_that_has_ended_offers_another_on_its_page_and_in_its_last_mail(world):
    for name in "anna", "ben":
        enter(world, name, move_hours=168)
    with world.site.writing() as tx:
        hosting.close(tx, 1)
    assert world.last("ben", "over").links("body=play%202%20slow")
    world.reply(world.last("ben", "over"), "play 2 slow")
    assert (
        world.browser("anna").press("/games/1", "Find me another game").request.path == "/games/2"
    )


@pytest.fixture
def profile(world):
    return f"/players/{member(world, 'ben')}"


def test_a_visitor_signs_in_and_challenges_without_any_address_being_shown(world, profile):
    visitor = world.browser()
    assert f'href="/sign-in?then={profile}">Sign in to challenge' in visitor.get(profile).text
    page = sign_in(world, visitor, f"/sign-in?then={profile}", "anna")
    page = visitor.press(page, "Challenge")
    assert "You have challenged" in page.text and "ben@" not in page.text
    invitation = world.last("ben", "invitation")
    assert b"anna@" not in invitation.data
    world.reply(invitation, "accept")
    assert world.game(1)["phase"] != "open"
    assert not any(b"ben@" in mail.data for mail in world.sent if mail.to.startswith("anna"))


def test_an_open_challenge_is_not_sent_again_and_they_are_limited(world, profile):
    anna = world.browser("anna")
    anna.press(profile, "Challenge")
    assert "is invited already" in anna.press(profile, "Challenge").text
    assert [mail.kind for mail in world.work()] == ["invitation"]
    for _ in range(5):
        world.reply(world.last("ben", "invitation"), "decline")
        page = anna.press(profile, "Challenge")
    assert page.status_code == 429 and "too many invitations" in page.text


def mute(world, name):
    world.start("anna", "ben")
    with world.site.writing() as tx:
        remarks.mute(seats.locked(tx, 1, person(tx, name)), [0, 1])
        hosting.close(tx, 1)


@pytest.mark.parametrize(
    "refuse",
    [
        lambda world: mute(world, "ben"),
        lambda world: world.player("ben", invitations=False),
        lambda world: world.player("ben", blocked=True),
    ],
    ids=["mute", "no invitations", "blocked"],
)
def test_a_mute_is_answered_like_any_other_no(world, profile, refuse):
    refuse(world)
    anna = world.browser("anna")
    page = anna.press(profile, "Challenge")
    assert page.status_code == 422 and "is not taking challenges just now." in page.text
    assert page.request.path.startswith(profile) and not world.work()


def test_whoever_has_muted_the_other_is_told_where(world, profile):
    mute(world, "anna")
    assert "in game 1. Take that back" in world.browser("anna").press(profile, "Challenge").text


def test_nobody_challenges_themselves_or_somebody_without_a_profile(world, profile):
    world.player("stranger")
    ben = world.browser("ben")
    assert "Challenge" not in ben.get(profile).text
    assert "cannot challenge yourself" in ben.submit(f"{profile}/challenge").text
    assert ben.submit("/players/2/challenge").status_code == 404


def test_a_program_cannot_challenge_a_person_who_has_not_allowed_it(world, profile):
    robot = world.browser("robot")
    world.player("robot", program=True)
    assert "has not allowed programs" in robot.press(profile, "Challenge").text
