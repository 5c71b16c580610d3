import re

import pytest

from harness.positions import position
from pbem.services.base import limits
from pbem.services.games import gathering
from pbem.store.games import Access


@pytest.fixture
def anna(world):
    return world.browser("anna")


def answer(world, guest, answer, **fields):
    link = world.last(guest, "invitation").link("/invitation/")
    browser = world.browser()
    page = browser.get(link)
    if 'name="name" value=""' in page.text:
        fields.setdefault("name", guest.capitalize())
    return browser.press(page, answer.capitalize(), **fields)


def shared_link(browser):
    return re.search(r'value="(http://localhost/join/\w+)"', browser.get("/games/1").text)[1]


def test_a_game_starts_when_everybody_invited_has_answered(world, anna):
    anna.press(
        "/games/new", "Create the game", title="Sunday", guests="ben@example.org, cleo@example.org"
    )
    world.guest.get(world.last("ben", "invitation").link("/invitation/"))
    assert world.game(1)["names"] == ["Anna"]
    answer(world, "ben", "accept", name="Benno")
    assert world.game(1)["phase"] == "open"
    assert "Ready to start" in world.last("anna").subject
    answer(world, "cleo", "decline")
    assert (world.game(1)["phase"], world.game(1)["names"]) == ("move", ["Anna", "Benno"])
    started = [mail for mail in world.work() if mail.kind == "start"]
    assert [mail.to for mail in started] == ["anna@example.org", "ben@example.org"]
    assert all(world.game(1)["commitment"] in mail.text for mail in started)


def test_the_host_can_start_early_and_a_slow_guest_joins_late(world, anna):
    anna.press("/games/new", guests="ben@example.org", computer="easy", latecomers="yes")
    anna.press("/games/1", "Start the game")
    answer(world, "ben", "accept")
    assert world.game(1)["names"] == ["Anna", "Computer (easy)", "Ben"]
    assert "You have joined" in world.last("ben", "start").subject


def test_the_host_hears_when_everybody_declines(world, anna):
    anna.press("/games/new", "Create the game", guests="ben@example.org")
    answer(world, "ben", "decline")
    told = world.last("anna")
    assert "ben@example.org has declined" in told.subject and "You can ask others" in told.words


def test_a_game_needs_two_and_only_its_host_starts_it(world, anna):
    anna.press("/games/new", "Create the game", access="open")
    assert "at least two" in anna.submit("/games/1/start").text
    ben = world.browser("ben")
    ben.press("/games/1", "Take a seat")
    assert "Only the host" in ben.submit("/games/1/start").text
    assert world.game(1)["phase"] == "open"


def test_a_bad_guest_list_keeps_the_form_and_creates_nothing(world, anna):
    page = anna.press(
        "/games/new", "Create the game", title="Sunday", guests="ben@example.org, cleo@"
    )
    assert page.status_code == 422
    assert "“cleo@” is not an email address" in page.text and 'value="Sunday"' in page.text
    too_many = " ".join(f"p{number}@example.org" for number in range(6))
    assert "at most six" in anna.press("/games/new", "Create the game", guests=too_many).text
    assert world.work() == [] and "error" in world.game(1)


def test_only_an_open_game_is_in_the_lobby_and_can_be_joined_unasked(world, anna):
    anna.press("/games/new", title="Sunday", computer="easy", latecomers="yes")
    ben = world.browser("ben")
    assert "Sunday" not in ben.get("/lobby").text
    assert "by invitation" in ben.submit("/games/1/join").text
    anna.press("/games/1", "Save", access="open")
    assert "4 seats free" in ben.get("/lobby").text
    in_two_tabs = [ben.get("/games/1") for _ in range(2)]
    for page in in_two_tabs:
        ben.press(page, "Take a seat")
    assert world.game(1)["names"] == ["Anna", "Computer (easy)", "Ben"]


def test_the_shared_link_seats_people_until_it_is_revoked(world, anna):
    anna.press("/games/new", "Create the game", access="private")
    link = shared_link(anna)
    ben = world.browser("ben")
    assert ben.press(link).request.path == "/games/1"
    assert link not in ben.get("/games/1").text
    anna.press("/games/1", "Revoke the link")
    assert world.browser("cleo").submit(link).status_code == 404
    anna.press("/games/1", "Make a link to share")
    assert shared_link(anna) != link
    assert "stays private" in anna.press("/games/1", "Save", access="open").text


def test_a_withdrawn_invitation_no_longer_seats(world, anna):
    anna.press("/games/new", "Create the game", guests="ben@example.org")
    ben = world.browser()
    page = ben.get(world.last("ben", "invitation").link("/invitation/"))
    anna.press("/games/1", "Withdraw")
    assert ben.press(page, "Accept", name="Ben").status_code == 404


def test_a_resigned_seat_frees_its_place_and_colour_but_not_for_its_owner(world, anna):
    game = world.start("anna", "ben", "c", "d", "e", "f", position=position(*[()] * 6))
    link, ben, gil = shared_link(anna), world.browser("ben"), world.browser("gil")
    assert "full" in gil.submit(link).text
    ben.press(f"/games/{game}", "Resign")
    assert "cannot join it again" in ben.submit(link).text
    gil.press(link)
    players = world.game(game)["position"]["players"]
    assert len(players) == 7 and players[1]["out"]
    assert "■ Gil" in world.last("gil", "start").text


def test_leaving_before_the_start_passes_the_table_on_or_calls_it_off(world, anna):
    anna.press("/games/new", "Create the game", access="open")
    ben, cleo = world.browser("ben"), world.browser("cleo")
    for browser in (ben, cleo):
        browser.press("/games/1", "Take a seat")
    anna.press("/games/1", "Give up my seat")
    assert world.game(1)["names"] == ["Ben", "Cleo"]
    assert "Start the game" in ben.get("/games/1").text
    for browser in (ben, cleo):
        browser.press("/games/1", "Give up my seat")
    assert "Called off." in anna.get("/games/1").text


def test_everybody_hears_of_the_end_and_can_meet_in_one_rematch(world, anna):
    game = world.start(
        "anna", "ben", title="Sunday", position=position([336], cards=["ROL", "SAM"])
    )
    world.work()
    assert world.game(game)["seed"] is None
    world.play(game, "T3")
    mails = world.work()
    assert [mail.subject for mail in mails] == ["You have won · Sunday", "Anna has won · Sunday"]
    assert all(f"\n{world.game(game)['seed']}\n" in mail.text for mail in mails)

    anna.press(f"/games/{game}", "Rematch")
    assert world.last("ben").kind == "invitation"
    world.browser("ben").press(f"/games/{game}", "Join the rematch")
    assert (world.game(game + 1)["phase"], world.game(game + 1)["names"]) == (
        "move",
        ["Anna", "Ben"],
    )


def test_my_games_lists_those_waiting_for_me_first(world, anna):
    world.start("anna", "ben", title="Theirs", position=position(active=1))
    world.start("anna", "ben", title="Mine", position=position())
    page = anna.get("/").text
    assert page.index("Mine") < page.index("Waiting for others") < page.index("Theirs")


def test_invitations_are_limited_and_a_stranger_can_refuse_all(world, anna):
    most = limits.INVITATIONS_FROM_PLAYER_TO_ADDRESS.most
    codes = [
        anna.press("/games/new", "Create the game", guests="ben@example.org").status_code
        for _ in range(most + 1)
    ]
    assert codes == [200] * most + [429]

    one_click = str(world.last("ben")["List-Unsubscribe"]).strip("<>")
    assert world.guest.post(one_click, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    world.wait(days=1)
    assert anna.press("/games/new", "Create the game", guests="ben@example.org").status_code == 200
    world.browser().press("/sign-in", address="ben@example.org")
    assert world.work() == []


def test_one_host_cannot_invite_without_end(world, anna):
    for game in range(limits.INVITATIONS_FROM_PLAYER.most // 5 + 1):
        page = anna.press(
            "/games/new", guests=" ".join(f"p{game}.{n}@example.org" for n in range(5))
        )
    assert page.status_code == 429


def test_a_guest_who_left_before_the_start_can_be_invited_again(world, anna):
    anna.press("/games/new", "Create the game", guests="ben@example.org cleo@example.org")
    answer(world, "ben", "accept")
    world.browser("ben").press("/games/1", "Give up my seat")
    anna.press("/games/1", "Invite", guests="ben@example.org")
    assert world.last("ben").kind == "invitation"


def test_invitations_follow_a_player_to_their_new_address(world, anna):
    world.browser("ben").press("/games/new", "Create the game", guests="work@example.org")
    anna.press("/settings", "Mail me a link", address="work@example.org")
    anna.press(world.last("work", "address").link("/address/"))
    answer(world, "work", "accept")
    assert world.game(1)["names"] == ["Ben", "Anna"]


def test_a_private_game_stays_private_while_the_computer_stands_in_for_the_others(world, anna):
    world.start("anna", "ben", access=Access.PRIVATE)
    world.browser("ben").press("/games/1", "Hand my seat over", level="easy")
    assert "stays private" in anna.press("/games/1", "Save", access="open").text


def test_a_public_game_cannot_escape_its_rating_by_going_private(world, anna):
    world.start("anna", "ben")
    assert "cannot be made private" in anna.press("/games/1", "Save", access="private").text
    world.start("anna", "bot:easy")
    assert anna.press("/games/2", "Save", access="private").status_code == 200


def test_a_table_takes_no_more_seats_than_its_record_may_hold(world, anna, monkeypatch):
    monkeypatch.setattr(gathering, "MOST_SEATS", 2)
    world.start("ben", "cleo", access=Access.OPEN)
    assert anna.submit("/games/1/join").status_code == 422
