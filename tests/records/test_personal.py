import re

import pytest
from sqlalchemy import MetaData, select

from harness.positions import position
from harness.world import written
from pbem.engine.state import Phase
from pbem.services.accounts import players
from pbem.services.games import lookup
from pbem.store.animations import Animation
from pbem.store.games import Game, Remark, Topic
from pbem.store.mails import Call, Incoming
from tests.records import samples

ADDRESS, NAME = "zora@example.org", "Zöra Quill"


def everything(world):
    """All rows of all tables that the database has, as text."""
    with world.site.database.engine.connect() as connection:
        tables = MetaData()
        tables.reflect(connection)
        rows = (row for each in tables.tables.values() for row in connection.execute(each.select()))
        return "\n".join(map(str, rows))


def sign_up(world):
    zora = world.browser("zora")
    zora.press("/settings", "Save", name=NAME, language="en", time_zone="Europe/Vienna")
    return zora


def leave_traces(world, game_id, address, word):
    with world.site.writing() as tx:
        player = players.by_address(tx, address)
        seat = lookup.seat_of(tx.db.get_one(Game, game_id), player.id)
        seat.notes, seat.orders = f"{word} note", seat.orders.holding(2)
        player.webhook_url = f"https://hooks.example.org/{word}-hook"
        tx.db.add(Call(player=player, created_at=tx.now, outcome=f"{word} call"))
        said = {"topic": Topic.SAID, "text": f"{word} remark", "after": 0, "at": tx.now}
        tx.db.add(Remark(game_id=game_id, seat=seat, **said))


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_the_download_holds_ones_own_data_and_no_secret(world):
    zora = sign_up(world)
    game = world.start("zora", "ben")
    leave_traces(world, game, ADDRESS, "own")
    leave_traces(world, game, "ben@example.org", "foreign")
    zora.press("/settings/data", "Create a key", label="My bot")
    page = zora.get("/settings/data.json")
    settings, [played] = page.json["settings"], page.json["games"]
    assert (settings["address"], settings["time_zone"]) == (ADDRESS, "Europe/Vienna")
    assert (played["seat"]["notes"], played["seat"]["hold_turns"]) == ("own note", 2)
    assert [remark["text"] for remark in played["remarks"]] == ["own remark"]
    assert played["record"] == world.guest.get(f"/games/{game}/record.json").json
    assert [key["label"] for key in page.json["api_keys"]] == ["My bot"]
    assert not re.search(r'foreign|ben@|own-hook|seed 0|digest"|"[a-z2-7]{26}"', page.text)


def test_after_deleting_the_database_knows_neither_address_nor_name(world):
    zora = sign_up(world)
    for guest in ("ben", "cleo", "dora", "elsewhere"):  # Or they would start in her time zone.
        world.player(guest)
    finished = world.start("zora", "ben")
    world.browser("ben").press(f"/games/{finished}", "Resign")
    duel = world.start("zora", "ben")
    running = world.start("ben", "zora", "cleo", position=position([], [110], []))
    leave_traces(world, running, ADDRESS, "own")
    leave_traces(world, running, "ben@example.org", "foreign")
    world.reply(world.last("ben", "turn"), "S-110x111")
    assert NAME in world.last("ben", "receipt").words
    assert "own remark" in world.reply(world.last("ben", "turn"), "report")[0].words
    world.reply(world.last("zora", "turn"), "S-999")
    world.reply(world.last("zora", "turn"), "new address elsewhere@example.org")
    world.reply(world.last("elsewhere", "confirm"), "yes")
    world.receive(written(f"new {ADDRESS}", From="cleo@example.org"))
    world.receive(written("help", From="azora@example.org"))
    zora.submit(f"/games/{running}/invite", guests="dora@example.org")
    zora.submit("/imports", record=zora.get(f"/games/{finished}/record.txt").text)
    key = re.search(
        r"pbem_\w+", zora.press("/settings/data", "Create a key", label="own key").text
    )[0]
    link, other_browser = world.board(running, 1), world.browser("zora")
    unsubscribe = world.last("zora", "turn")["List-Unsubscribe"]
    assert zora.submit(f"/games/{finished}/replay/animation").status_code == 200
    traces = r"(?<![aA])zora|Zora|Quill|quill|Vienna|own[ -](note|remark|call|hook|key)"
    assert len(re.findall(traces, everything(world))) > 10

    assert zora.submit("/settings/delete").status_code == 422
    assert (
        "Your account is deleted"
        in zora.press("/settings/delete", "Delete for good", sure=True).text
    )

    left = everything(world)
    assert not [line for line in left.splitlines() if re.search(traces, line)]
    assert "foreign note" in left and "foreign remark" in left
    with world.site.reading() as tx:
        assert tx.db.scalar(select(Animation)) is None  # Its legend would name her.
        assert tx.db.scalar(select(Incoming.raw).filter_by(sender="azora@example.org"))
    assert not [mail for mail in world.work() if mail.to == ADDRESS or "Quill" in mail.text]
    assert world.guest.get(link).status_code == 404
    assert world.guest.get(re.search(r"/unsubscribe/\w+", unsubscribe)[0]).status_code == 404
    assert other_browser.get("/settings/data").request.path == "/sign-in"
    bearer = {"Authorization": f"Bearer {key}"}
    assert world.guest.get("/api/v1/decisions", headers=bearer).status_code == 401

    assert (world.game(duel)["winner"], world.game(running)["waiting_for"]) == (1, [2])
    for game in (finished, duel):
        record = samples.verified(world.guest.get(f"/games/{game}/record.txt").data)
        assert record.names == ("Former player", "Ben")
        assert world.guest.get(f"/games/{game}").status_code == 200
    assert world.browser("zora").get("/settings/data.json").json["games"] == []


def test_tables_that_have_not_started_go_on_without_the_player(world):
    zora, ben = sign_up(world), world.browser("ben")
    ben.press(
        "/games/new", "Create the game", guests=f"{ADDRESS}, cleo@example.org", access="invitation"
    )
    world.guest.post(
        world.last("cleo", "invitation").link("/invitation/"),
        data={"answer": "accept", "name": "Cleo"},
    )
    zora.press("/games/new", "Create the game", guests="dora@example.org", access="invitation")
    assert [world.game(game)["phase"] for game in (1, 2)] == [Phase.OPEN, Phase.OPEN]
    zora.press("/settings/delete", "Delete for good", sure=True)
    assert (world.game(1)["phase"], world.game(1)["names"]) == (Phase.MOVE, ["Ben", "Cleo"])
    assert (world.game(2)["phase"], world.game(2)["names"]) == (Phase.OVER, [])
    assert {mail.to for mail in world.work()} == {"ben@example.org", "cleo@example.org"}


def test_deleting_leaves_the_mail_of_other_games_alone_whatever_ones_name(world):
    world.start("anna", "ben", position=position())
    world.reply(world.last("anna", "turn"), "pass")
    zora = world.browser("zora")
    world.player("zora", name="From")
    zora.press("/settings/delete", "Delete for good", sure=True)
    with world.site.reading() as tx:
        assert b"pass" in tx.db.scalar(select(Incoming.raw))
