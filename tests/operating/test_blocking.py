import pytest

from harness.positions import position
from harness.world import written
from pbem.services.base.errors import RefusedError
from pbem.services.notify import call_queue, webhooks
from pbem.services.privacy import erasure
from pbem.store.games import Absence, Game, Remark, Topic
from tests.archive.playing import player, signed_in
from tests.operating.helpers import api_key, ask_to_sign_in, path, status


def test_every_way_in_is_shut_and_opens_again(world, pbem):
    game = world.start("anna", "ben", position=position())
    turn, key, browser = (
        world.last("anna", "turn"),
        api_key(world, "anna"),
        signed_in(world, "anna"),
    )
    board, orders = path(turn.board), path(turn.board).replace("/m/", "/orders/")
    ask_to_sign_in(world, "anna")
    sign_in = path(world.last("anna", "sign-in").link("/sign-in/"))

    def answers():
        pages = [world.guest.get(each) for each in (board, orders, sign_in)]
        pages += [browser.get("/settings"), world.guest.get("/api/v1/decisions", headers=key)]
        return [page.status_code for page in pages]

    assert (
        pbem("block", "Anna@Example.org") == "anna@example.org is blocked. Unfinished games: 1.\n"
    )
    before, sent = world.game(game), len(world.sent)
    assert answers() == [404, 404, 404, 303, 401]
    refusal = world.guest.post(board, data={"move": "pass", "say": "rude"})
    assert refusal.status_code == 404 and "has blocked this account" in refusal.text
    assert world.guest.post(orders, data={"say": "rude"}).status_code == 404
    assert world.game(game) == before
    assert ask_to_sign_in(world, "anna").status_code == 200
    for text in ("say rude", "back", "mail on"):
        world.reply(turn, text)
    world.receive(written("new bot:easy", From="anna@example.org"))
    assert {mail.to for mail in world.sent[sent:]} == {"ben@example.org"}
    with world.site.reading() as tx:
        assert [each.topic for each in tx.db.query(Remark)] == [Topic.HANDED_OVER]
    assert status(pbem, exits=1)["blocked"] == 1

    pbem("unblock", "anna@example.org")
    assert answers() == [200] * 5
    assert "notice" in [mail.kind for mail in world.reply(turn, "back")]


def test_their_tables_go_on_as_for_an_absent_player(world, pbem):
    resigned = world.start("anna", "ben", absence=Absence.RESIGN)
    alone = world.start("anna", "bot:easy")
    pbem("new-game", "anna@example.org", "ben@example.org")
    pbem("new-game", "ben@example.org", "anna@example.org", "bot:easy")
    invitation = path(world.last("anna", "invitation").link("/invitation/"))
    shared = world.start("anna", "cleo")
    link = path(world.last("anna", "start").link("/join/"))
    pbem("block", "anna@example.org")

    assert [world.game(each)["winner"] for each in (resigned, alone)] == [1, None]
    assert [world.game(each)["phase"] == "over" for each in range(1, 6)] == [1, 1, 1, 0, 0]
    assert world.game(4)["phase"] != "open"
    assert world.guest.post(invitation, data={"answer": "accept"}).status_code == 404
    assert world.guest.get(link).status_code == 404
    with world.site.reading() as tx:
        assert tx.db.get(Game, shared).host_id == player(tx, "cleo").id

    assert "There can be no rematch" in world.browser("ben").get(f"/games/{resigned}").text
    pbem("unblock", "anna@example.org")
    assert "anna@example.org" not in {mail.to for mail in world.work()}


def test_an_unknown_address_can_be_blocked_in_advance(world, pbem):
    ben = world.browser("ben")
    assert "It has no account" in pbem("block", "eve@example.org")
    pbem("block", "eve@example.org")
    ask_to_sign_in(world, "eve")
    assert world.receive(written("help", From="eve@example.org")) == []
    refusal = ben.submit(
        "/games/new",
        guests="eve@example.org",
        access="invitation",
        absence="computer",
        move_hours="72",
    )
    assert refusal.status_code == 422 and "cannot be invited" in refusal.text
    for command in (["new-game", "--start", "ben@example.org"], ["invite"]):
        assert "eve@example.org is blocked" in pbem(*command, "eve@example.org", exits=1)
    assert [mail.to for mail in world.sent + world.work()] == ["ben@example.org"]


@pytest.mark.parametrize("blocked", ["anna", "other"])
def test_a_change_of_address_that_was_under_way_lifts_no_block(world, pbem, blocked):
    anna = world.browser("anna")
    anna.press("/settings", "Mail me a link", address="other@example.org")
    page = anna.get(path(world.last("other", "address").link("/address/")))
    pbem("block", f"{blocked}@example.org")
    anna.press(page)
    with world.site.reading() as tx:
        assert player(tx, blocked).blocked and player(tx, "anna").confirmed


def test_nor_does_a_deletion_that_was_under_way(world, pbem):
    world.player("anna", confirmed=True)
    with world.site.reading() as tx:
        anna = player(tx, "anna")
    pbem("block", "anna@example.org")
    with pytest.raises(RefusedError, match="blocked"), world.site.writing() as tx:
        tx.db.add(anna)
        erasure.delete_account(tx, anna)


def test_their_webhook_is_not_called(world, pbem):
    world.player("anna", webhook_url="https://hook.example.org/")
    with world.site.writing() as tx:
        webhooks.test(tx, player(tx, "anna"))
    pbem("block", "anna@example.org")
    resolved = []
    assert call_queue.call_next(world.site, lambda *host: resolved.append(host) or [])
    assert resolved == []


def test_bad_addresses_get_one_sentence(pbem):
    assert "is not an email address" in pbem("block", "anna", exits=1)
    assert pbem("unblock", "a@example.org", exits=1) == "Error: a@example.org is not blocked.\n"
