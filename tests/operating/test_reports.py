"""A player reports a message, and the operator acts on it."""

import pytest

from harness.positions import position
from tests.operating import furnishing
from tests.operating.helpers import contents


@pytest.fixture
def anna(world):
    """It is Ben's move, and Anna has said two things."""
    world.with_settings(operators="olga@example.org")
    anna = world.browser("anna")
    world.start("ben", "anna", position=position())
    anna.press("/games/1", say="Good luck")
    anna.press("/games/1", say="<b>Potato</b>")
    return anna


def reported(pbem):
    return [line.split("\t")[-1] for line in pbem("reports", "list").splitlines() if "\t" in line]


def test_a_message_reported_on_the_site_reaches_the_operator_who_removes_it(world, anna, pbem):
    ben, olga = world.browser("ben"), furnishing.operator(world)
    assert "/games/1/report" in ben.get("/games/1").text
    assert "/games/1/report" not in anna.get("/games/1").text
    assert "will see the message" in ben.press("/games/1/report", "Report", near="Potato").text
    assert "already" in ben.press("/games/1/report", "Report", near="Potato").text
    (told,) = world.work()
    assert told.to == "olga@example.org" and "Potato" not in told.text
    assert "1 message was reported." in olga.get("/operator").text

    page = olga.get(told.link("/operator/reports"))
    assert "&lt;b&gt;Potato" in page.text and "Good luck" not in page.text
    assert "No report is open." in olga.press(page, "Remove it").text
    assert "has removed a message" in ben.get("/games/1").text
    assert "Potato" not in str(contents(world))
    assert "Removed a message of anna@example.org in game 1." in pbem("log")


def test_a_mailed_link_reports_too_and_the_operator_may_let_it_stand(world, anna, pbem):
    orders = world.board(1).replace("/m/", "/orders/")
    guest, olga = world.browser(), furnishing.operator(world)
    assert f"{orders}/report" in guest.get(world.board(1)).text
    for said in ("Good luck", "Potato"):
        assert "will see the message" in guest.press(f"{orders}/report", "Report", near=said).text
    assert len([mail for mail in world.work() if mail.to == "olga@example.org"]) == 1
    olga.fill("/operator/reports", "Let it stand", near="Good luck").send()
    assert reported(pbem) == ["<b>Potato</b>"]
    pbem("reports", "dismiss", 2)
    assert "No report on message 2" in pbem("reports", "remove", 2, exits=1)
    assert "Potato" in guest.get(orders).text


def test_only_another_players_message_at_ones_own_table_can_be_reported(world, anna, pbem):
    world.start("cleo", "dan")
    cleo = world.browser("cleo")
    for browser, game, fields in [
        *((anna, 1, {"message": 1}), (cleo, 1, {"message": 1}), (cleo, 2, {"message": 1})),
        *((cleo, 2, {}), (cleo, 2, {"message": "x"})),
    ]:
        assert browser.submit(f"/games/{game}/report", **fields).status_code == 422
    assert "Potato" not in cleo.get("/games/1/report").text
    assert reported(pbem) == []


@pytest.mark.parametrize("text", ["report", "Report this message!", "melden", "Nachricht melden"])
def test_a_reply_reports_the_message_that_was_shown_back(world, anna, pbem, text):
    (question,) = world.reply(world.last("ben", "turn"), text)
    assert "operator? Anna: “<b>Potato</b>”" in question.words and reported(pbem) == []
    anna.press("/games/1", say="Sorry")
    world.reply(question, "yes")
    assert "will see the message" in world.last("ben").words
    assert reported(pbem) == ["<b>Potato</b>"]


@pytest.mark.parametrize("text", ["Bitte melden!", "Ich werde mich melden", "I will report back"])
def test_everyday_words_report_nothing(world, anna, text):
    assert [mail.kind for mail in world.reply(world.last("ben", "turn"), text)] == ["refusal"]


def test_a_reply_can_name_an_earlier_message_and_go_with_a_move(world, anna, pbem):
    world.reply(world.last("ben", "turn"), "pass\nreport")
    question = world.last("ben", "confirm")
    assert world.game(1)["waiting_for"] == [1]
    assert "“report 2” – Anna: “Good luck”" in question.words
    assert "not that many" in world.reply(question, "report 3")[0].words
    world.reply(world.reply(question, "report 2")[0], "yes")
    assert reported(pbem) == ["Good luck"]
    assert "Nobody else has said" in world.reply(world.last("anna", "turn"), "report")[0].words


@pytest.mark.parametrize("leaver", ["anna", "ben"])
def test_a_deleted_account_leaves_nothing_in_reports_or_the_log(world, anna, pbem, leaver):
    world.browser("ben").press("/games/1/report", "Report", near="Potato")
    pbem("readdress", f"{leaver}@example.org", "gone@example.org")
    pbem("operators", "add", "gone@example.org")
    pbem("hand-seat", 1, "gone@example.org", "dora@example.org")
    world.browser("gone").press("/settings/delete", sure=True)
    left = str(contents(world))
    assert "gone@" not in left and ("Potato" in left) == (leaver == "ben")
    assert reported(pbem) == [] and "from a former player to dora" in pbem("log")
