"""The standing order `always sensible`, with which a seat in a game with suggestions begins."""

import pytest
from sqlalchemy import select

from harness.positions import position
from pbem.engine.moves import KEEP, Answer
from pbem.engine.position import Player
from pbem.engine.stones import Stone
from pbem.search.computer import Level, choose_clearing
from pbem.search.judge import clearings
from pbem.search.judge.clearings import Sensible
from pbem.services.accounts import api_keys, players
from pbem.services.games import remarks
from pbem.store.games import Game
from pbem.store.mails import Outgoing

CLEAR_3 = (5, 5, 3)
ANNA = position([305, 336, 405], [131])
WHY = "You are asked this time, since much is at stake and no answer is clearly best."


@pytest.fixture
def judged(monkeypatch):
    """Sets what the judge makes of every clearing, since its fine choices change with training."""

    def judge(answer, *, real_choice=False):
        monkeypatch.setattr(clearings, "sensible", lambda *_: Sensible(answer, real_choice))

    return judge


def begin(world, before=ANNA, clearings=None, **options):
    world.start("anna", "ben", position=before, then=CLEAR_3, clearings=clearings, **options)
    return world.last("anna", "start")


def order_of(world, seat=0):
    with world.site.reading() as tx:
        return tx.db.get_one(Game, 1).seats[seat].orders.clearing


def test_by_default_a_clearing_is_answered_as_master_would_and_nobody_is_asked(world):
    assert "the standing order “always sensible” answers for you" in begin(world).words
    world.play(1, "pass")
    assert [(mail.to, mail.kind) for mail in world.work()] == [("ben@example.org", "turn")]
    asked = position([305, 336, 405], [131], roll=CLEAR_3, stones=(3, 2, 5), active=1)
    home = choose_clearing(asked, 0, 3, Level.MASTER).fields
    left = world.game(1)["position"]["players"][0]["fields"]
    assert left == [field for field in (305, 336, 405) if field not in home]


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (KEEP, "stay on Earth (3)."),
        (Answer((305,)), "a piece home from Earth (3)."),
        (Answer((305, 336)), "2 pieces home from Earth (3)."),
    ],
)
def test_the_next_mail_says_what_it_did_to_its_player_alone(world, judged, answer, told):
    judged(answer)
    begin(world)
    world.play(1, "pass")
    rivals = world.last("ben", "turn").words + world.browser("ben").get("/games/1").text
    assert "answered for you" not in rivals
    world.play(1, "pass")
    assert f"Your standing order answered for you: {told}" in world.last("anna", "turn").words


def test_many_answers_are_summed_up_where_the_text_has_no_room_for_them(world):
    names = ["anna", "ben", "cleo", "dan", "eve", "finn"]
    for name in names:
        world.player(name, name=name * 6, language="de")
    world.start(*names, position=position(*([p * 100 + 36] for p in range(1, 7)), active=5))
    with world.site.writing() as tx:
        for place in range(1, 10):
            remarks.note_answer(tx, tx.db.get_one(Game, 1).seats[0], place, ())
    world.play(1, "pass")
    mail = world.last("anna", "turn")
    assert len(mail.text.splitlines()) <= 60 and "9-mal" in mail.words
    assert mail.part("html").count("Dein Dauerauftrag hat geantwortet") == 9


def test_what_it_did_is_no_reason_for_a_digest(world):
    world.player("anna", notify="digest")
    before = position([], [], [305])
    world.start("ben", "cleo", "anna", position=before, then=CLEAR_3, clearings=None)
    world.play(1, "pass")
    with world.site.reading() as tx:
        assert not tx.db.scalar(select(Outgoing).filter_by(kind="digest", fate=None))
    world.play(1, "pass")
    world.after(days=1)
    assert "answered for you" in world.last("anna", "digest").words


def test_a_real_choice_is_asked_and_says_why(world, judged):
    judged(KEEP, real_choice=True)
    begin(world, ANNA.with_player(1, Player((131,), (Stone.ROL, Stone.SAM))))
    world.play(1, "pass")
    mail = world.last("anna", "clear")
    why = f"{WHY} Ben needs only BUK, on Earth (3), to win."
    (again,) = world.reply(mail, "always sensible")
    for shown in (mail.words, mail.part("html"), world.guest.get(mail.board).text, again.words):
        assert why in shown.replace("&nbsp;", " ") and "This is the sensible answer" not in shown
    assert "still waits for you" in again.words and not mail.links("order=sensible")


@pytest.mark.parametrize("by", ["always sensible", "Immer sinnvoll", "link", "page"])
def test_who_is_asked_can_give_the_order_and_it_answers_at_once(world, judged, by):
    judged(KEEP)
    begin(world, clearings="ask")
    world.play(1, "pass")
    mail = world.last("anna", "clear")
    assert WHY not in mail.words
    if by == "link":
        page = world.browser().press(mail.link("order=sensible"), "Answer sensibly for me")
        assert "after a double is decided for you" in page.text
    elif by == "page":
        page = world.browser("anna").press("/games/1", "Save", clearing="sensible")
        assert 'value="sensible" checked' in page.text
    else:
        world.reply(mail, by)
    assert (order_of(world), world.game(1)["phase"]) == ("sensible", "move")


def test_a_game_without_suggestions_gets_no_help(world):
    assert "sensible" not in begin(world, hints=False).words
    turn = world.last("anna", "turn")
    assert "played without suggestions" in world.reply(turn, "always sensible")[0].words
    assert "sensibl" not in world.guest.get(turn.link("/orders/") + "?order=sensible").text
    world.play(1, "pass")
    assert order_of(world) == "ask" and "sensibl" not in world.last("anna", "clear").words


def test_a_latecomer_begins_with_it_and_the_others_keep_their_orders(world):
    start = begin(world, clearings="keep", latecomers=True)
    world.browser("cleo").press(start.link("/join/"))
    assert [order_of(world, seat) for seat in range(3)] == ["keep", "keep", "sensible"]
    assert "“always sensible”" in world.last("cleo", "start").words


def test_a_program_sees_the_order_and_can_change_it_with_a_move(world):
    begin(world)
    with world.site.writing() as tx:
        key = api_keys.create(tx, players.by_address(tx, "anna@example.org"), "bot")
    headers = {"Authorization": f"Bearer {key}"}

    def waiting():
        (decision,) = world.guest.get("/api/v1/decisions", headers=headers).json["decisions"]
        return decision

    def post(**body):
        return world.guest.post(f"/api/v1/decisions/{waiting()['id']}", json=body, headers=headers)

    assert post(move="pass", clearing_order="never").status_code == 422
    assert post(move="S-336", clearing_order="ask").status_code == 422
    assert waiting()["clearing_order"] == "sensible"
    assert post(move="pass", clearing_order="ask").status_code == 200
    assert (waiting()["kind"], waiting()["clearing_order"]) == ("clear", "ask")
