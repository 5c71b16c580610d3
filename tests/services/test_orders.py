import pytest
from sqlalchemy import select

from harness.positions import position
from pbem.services.play import orders
from pbem.store.games import Agent, Entry

CLEAR_3 = (5, 5, 3)
NOWHERE = (None, None, None)


def fields(world):
    return [player["fields"] for player in world.game(1)["position"]["players"]]


def ordered(world):
    with world.site.reading() as tx:
        return tx.db.scalars(select(Entry.event).where(Entry.agent == Agent.ORDER)).all()


@pytest.mark.parametrize(
    ("order", "left", "played"),
    [
        ("always keep", [305, 336, 405], "keep"),
        ("immer heim", [405], "home all"),
        ("always home 336 405", [305, 405], "home 336"),
    ],
)
def test_an_order_answers_clearings_and_is_told_in_the_next_mail(world, order, left, played):
    world.start("anna", "ben", position=position([305, 336, 405]), then=CLEAR_3)
    world.reply(world.last("anna", "turn"), order)
    world.play(1, "pass")
    (mail,) = world.work()
    assert (mail.to, mail.kind, fields(world)[0]) == ("ben@example.org", "turn", left)
    assert len(ordered(world)) == 1
    assert "answered for you" not in mail.words + world.browser("ben").get("/games/1").text
    world.play(1, "pass")
    assert f"Your standing order answered for you: {played}" in world.last("anna", "turn").words


def test_the_clearing_mail_offers_not_to_ask_again_and_only_its_button_acts(world):
    world.start("anna", "ben", position=position([305], [310]), then=CLEAR_3)
    world.play(1, "pass")
    link = world.last("anna", "clear").link("order=keep")
    assert 'name="clearing" value="keep"' in world.guest.get(link).text
    assert world.game(1)["waiting_for"] == [0, 1]
    page = world.browser().press(link, "Keep, and don't ask again in this game")
    assert "you are not asked" in page.text and world.game(1)["waiting_for"] == [1]


def test_an_order_for_a_piece_lapses_when_the_piece_moves(world):
    world.start("anna", "ben", position=position([305]))
    anna = world.browser("anna")
    assert "no piece on 306" in anna.submit("/games/1/orders", clearing="home", field="306").text
    anna.press("/games/1", "Save", clearing="home", field="305")
    world.play(1, "305-306")
    assert 'value="keep" checked' in anna.get("/games/1").text


def test_a_hold_begins_with_the_turn_on_which_it_is_given_and_touches_when_it_can(world):
    world.start("anna", "ben", position=position([336], roll=(5, 8, 7), stones=(3, None, None)))
    world.browser().press(world.last("anna", "turn").link("order=hold"), "Hold for up to 8 turns")
    while not world.game(1)["position"]["players"][0]["cards"]:
        assert world.game(1)["waiting_for"] == [1]
        world.play(1, "pass")
    world.play(1, "pass")
    words = world.last("anna", "turn").words
    assert "answered for you: pass" in words and "answered for you: T3" in words
    assert "it has touched the stone" in words


def test_a_hold_given_with_a_move_ends_when_a_piece_is_beamed(world):
    world.start(
        "anna",
        "ben",
        position=position([300], [335], roll=(1, 8, 7), stones=NOWHERE),
        then=(1, 8, 7),
    )
    world.reply(world.last("anna", "turn"), "300-331\nhold")
    world.play(1, "335-331xS")
    assert "one of your pieces was beamed" in world.last("anna", "turn").words


def test_a_hold_gives_the_turn_back_when_another_touch_is_possible(world):
    world.start("anna", "ben", position=position([300]))
    (answer,) = world.reply(world.last("anna", "turn"), "hold")
    assert "you can reach a stone and touch it" in answer.words
    assert world.game(1)["waiting_for"] == [0]


def test_a_table_where_everybody_holds_does_not_run_away(world):
    world.start("anna", "ben", position=position(stones=NOWHERE))
    for name in ("ben", "anna"):
        world.browser(name).press("/games/1", "Save", hold="3")
    assert (len(ordered(world)), world.game(1)["waiting_for"]) == (6, [0])
    assert "its turns are used up" in world.last("anna", "turn").words
    too_long = world.browser("anna").submit("/games/1/orders", hold=str(orders.MAX_HOLD + 1))
    assert too_long.status_code == 422


def test_only_the_newest_token_gives_orders(world):
    world.start("anna", "ben", position=position())
    old = world.last("anna", "turn")
    world.play(1, "pass")
    assert "Saved." in world.browser().press(old.link("/orders/"), "Save", clearing="keep").text
    world.play(1, "pass")
    assert world.guest.post(old.link("/orders/"), data={"hold": "3"}).status_code == 422
    for answered in (old, world.last("anna", "start")):
        assert [mail.kind for mail in world.reply(answered, "hold")] == ["confirm"]
    assert world.game(1)["waiting_for"] == [0]


def test_a_hold_survives_a_needless_back_and_can_be_switched_off_with_an_answer(world):
    world.start(
        "anna", "ben", position=position([305], stones=NOWHERE, cards=["SAM"]), then=CLEAR_3
    )
    world.reply(world.last("anna", "turn"), "pass\nhold 5")
    clearing = world.last("anna", "clear")
    assert "You hold for up to 5 more turns." in clearing.words
    world.reply(clearing, "I'm back")
    assert "You hold for up to 5" in world.reply(clearing, "board")[0].words
    world.reply(clearing, "keep\nhold off")
    world.play(1, "pass")
    assert world.game(1)["waiting_for"] == [0]


def test_a_hold_that_the_form_switches_off_plays_no_further_turn(world):
    world.start("anna", "ben", position=position([305], active=1, stones=(3, 2, 5)), then=CLEAR_3)
    anna = world.browser("anna")
    anna.press("/games/1", "Save", clearing="ask", hold="8")
    world.play(1, "pass")
    anna.press("/games/1", "Save", clearing="keep", hold="0")
    assert [type(event).__name__ for event in ordered(world)] == ["Answered"]
