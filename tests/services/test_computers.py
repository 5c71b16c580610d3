from harness.positions import position
from pbem.services.base import leases
from pbem.services.play import computers
from pbem.store.games import Ask


def test_a_game_against_computers_reaches_its_end(world):
    game = world.start("anna", "bot:strong", "bot:easy")
    for _ in range(1000):
        while computers.think_next(world.site):
            pass
        now = world.game(game)
        if now["phase"] == "over":
            break
        assert now["waiting_for"] == [0]
        world.play(game, "pass")
    assert now["winner"] in (1, 2)
    assert [mail.kind for mail in world.work()] == ["start", "over"]


def test_a_computer_answers_a_clearing(world):
    game = world.start("anna", "bot:medium", position=position([305], [310]), then=(5, 5, 3))
    world.play(game, "pass")
    world.work()
    assert (world.game(game)["phase"], world.game(game)["waiting_for"]) == ("clear", [0])


def test_a_turn_that_a_dead_worker_had_claimed_is_taken_up_again(world):
    game = world.start("anna", "bot:easy", position=position(active=1))
    with world.site.writing() as tx:
        leases.claim(tx, Ask, leases.brief(world.site.settings))
    assert not computers.think_next(world.site)
    world.now += leases.brief(world.site.settings)
    world.work()
    assert world.game(game)["waiting_for"] == [0]


def test_a_seat_can_be_handed_over_and_taken_back(world):
    game = world.start("anna", "ben", position=position())
    anna = world.browser("anna")
    anna.press(f"/games/{game}", "Hand my seat over", level="medium")
    world.work()
    assert world.game(game)["position"]["players"][0]["fields"]
    assert world.browser("ben").submit(f"/games/{game}/hand-over", level="easy").status_code == 422

    anna.press(f"/games/{game}", "Take my seat back")
    while world.game(game)["waiting_for"] != [0]:
        world.play(game, "pass")
    assert [mail.to for mail in world.work()] == ["anna@example.org"]


def test_a_game_with_no_human_left_ends(world):
    game = world.start("anna", "bot:easy", "bot:easy")
    world.browser("anna").press(f"/games/{game}", "Resign")
    assert (world.game(game)["phase"], world.game(game)["winner"]) == ("over", None)
    assert "closed without a winner" in world.last("anna", "over").words


def test_the_front_page_starts_a_game_against_the_computer_in_one_click(world):
    anna = world.browser("anna")
    assert 'name="computer" value="strong"' in anna.get("/").text
    anna.press("/games/new", "Create the game", computer="strong", hints=True)
    assert world.last("anna").kind == "turn"
    assert world.game(1)["names"] == ["Anna", "Computer (strong)"]
