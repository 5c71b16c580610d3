import re

import pytest

from harness.positions import position
from pbem.services.accounts import players
from pbem.services.lobby import hosting
from pbem.services.operating import readdressing
from tests.programs.helpers import allow_programs, program
from tests.tables.helpers import GAME, accept, create, invite, link, phase, says


def player(tx, name):
    return players.by_address(tx, f"{name}@example.org")


def challenge(world, host, guest, **options):
    with world.site.writing() as tx:
        hosting.create(tx, player(tx, host), hosting.Options(**options), [player(tx, guest)])


def newest(world):
    """On PostgreSQL, a game that was refused has used up its id."""
    return world.guest.get("/api/v1/games").json["games"][0]


def names(world, game=None):
    return (world.game(game) if game else newest(world))["names"]


def finished(world, *who):
    game = world.start(*who, position=position([336], *[[]] * len(who[1:]), cards=["ROL", "SAM"]))
    world.play(game, "T3")
    return f"/games/{game}"


def test_an_address_that_turns_out_to_be_a_program_is_asked_back(world, anna, robo):
    refused = create(anna, "robo")
    assert refused.status_code == 422 and "is a program. To invite it, allow" in says(refused)
    assert "robo@example.org" in refused.text and not world.work()
    allow_programs(anna)
    create(anna, "robo")
    accept(world, "robo")
    assert names(world) == ["Anna", "[Bot] Robo"] and newest(world)["position"]


def test_a_program_invites_only_those_who_allow_it_and_no_stranger(world, anna, robo):
    for guest in "anna", "stranger":
        assert "has not allowed programs" in says(create(robo, guest))
    assert not world.work()
    allow_programs(anna)
    program(world, "other")
    create(robo, "anna", "other")
    assert world.last("anna", "invitation").subject.startswith("[Bot] Robo invites you")
    accept(world, "other")
    allow_programs(anna, False)
    assert "allow programs in Settings" in says(anna.press(link(world, "anna"), "Accept"))
    assert names(world) == ["[Bot] Robo", "[Bot] Other"]


def test_a_challenge_allows_that_program_for_that_game_and_that_person(world, anna, robo):
    challenge(world, "anna", "robo", access="open")
    assert "allow programs" in says(world.browser("ben").press(GAME, "Take a seat"))
    assert "does not play against" in says(program(world, "other").press(GAME, "Take a seat"))
    assert "has not allowed programs" in says(invite(anna, "ben"))
    accept(world, "robo")
    assert names(world) == ["Anna", "[Bot] Robo"]
    create(anna, access="open")
    assert robo.press("/games/2", "Take a seat").status_code == 422


def test_a_seat_that_is_kept_for_a_person_keeps_programs_out(world, anna, robo):
    allow_programs(anna)
    create(anna, "ben", access="open")
    assert "somebody else at this table" in says(invite(anna, "robo"))
    assert "does not play against programs" in says(robo.press(GAME, "Take a seat"))
    world.reply(world.last("ben", "invitation"), "decline")
    robo.press(GAME, "Take a seat")
    assert names(world) == ["Anna", "[Bot] Robo"]


def test_of_two_guests_who_have_come_to_clash_the_quicker_has_the_seat(world, anna, robo):
    allow_programs(anna)
    ben = world.browser("ben")
    allow_programs(ben)
    create(anna, "ben", "robo")
    allow_programs(ben, False)
    accept(world, "ben")
    assert "does not play against programs" in accept(world, "robo")[0].words
    assert names(world) == ["Anna", "Ben"]


@pytest.mark.parametrize("host", ["anna", "robo"])
def test_the_shared_link_and_a_late_seat_are_checked_both_ways(world, anna, robo, host):
    first, late = (anna, robo) if host == "anna" else (robo, anna)
    create(first, computer="easy", latecomers="yes")
    shared = re.search(r"/join/\w+", first.get(GAME).text)[0]
    assert phase(world) != "open" and late.press(shared, "Take a seat").status_code == 422
    allow_programs(anna)
    late.press(shared, "Take a seat")
    assert len(names(world)) == 3


def test_who_has_resigned_has_no_say(world, anna, robo):
    world.player("ben", meets_programs=True)
    world.start("anna", "ben", "bot:easy", access="open")
    assert robo.press(GAME, "Take a seat").status_code == 422
    anna.press(GAME, "Resign")
    robo.press(GAME, "Take a seat")
    assert names(world)[-1] == "[Bot] Robo"


def test_what_the_operator_or_the_site_arranges_is_not_checked(world, anna, robo):
    assert names(world, world.start("anna", "robo")) == ["Anna", "[Bot] Robo"]
    with world.site.writing() as tx:
        both = [player(tx, "robo"), player(tx, "anna")]
        hosting.start_unhosted(tx, both, hosting.Options())
        contacts = [hosting.Contact(each.address, each.name) for each in both]
        hosting.arrange(tx, contacts, hosting.Options(), start=False)
    accept(world, "anna")
    assert names(world, 2) == names(world, 3) == ["[Bot] Robo", "Anna"]


def test_a_person_may_ask_a_program_for_a_rematch_but_not_the_other_way(world, anna, robo):
    game = finished(world, "anna", "robo")
    assert "the others have not allowed programs" in says(robo.get(game))
    anna.press(game, "Rematch")
    robo.press(game, "Join the rematch")
    assert names(world, 2) == ["Anna", "[Bot] Robo"]


def test_a_rematch_leaves_a_program_out_for_a_person_who_minds(world, anna, robo):
    game = finished(world, "anna", "robo", "ben")
    assert "[Bot] Robo was not asked" in says(anna.press(game, "Rematch"))
    assert "does not play against programs" in says(robo.get(game))
    accept(world, "ben")
    assert names(world, 2) == ["Anna", "Ben"] and phase(world, 2) != "open"


def test_a_consent_is_exported_moves_with_the_seat_and_goes_with_the_account(world, anna, robo):
    challenge(world, "anna", "robo")
    heir = world.browser("heir")
    with world.site.writing() as tx:
        readdressing.readdress(tx, "anna@example.org", "heir@example.org")
    accept(world, "robo")
    assert names(world) == ["Heir", "[Bot] Robo"]
    assert len(heir.get("/settings/data.json").json["consents"]) == 1
    robo.press("/settings/delete", "Delete for good", sure=True)
    assert heir.get("/settings/data.json").json["consents"] == []
    assert names(world) == ["Heir", "Former player"]
