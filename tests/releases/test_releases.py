import gzip
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from harness.world import World
from pbem.settings import Settings
from pbem.store.columns import Base
from pbem.store.games import Ask
from pbem.store.players import Player
from pbem_worker import app, tasks
from tests.archive.playing import resign
from tests.records.samples import NAMES, verified
from tests.releases import library, surface
from tests.releases.comparing import lost
from tests.releases.frozen import FIRST
from tests.store.tables import everything


def test_on_sqlite_the_backup_gives_the_same_site_as_the_database(release, blank):
    restored, migrated = release.restored(blank("sqlite")), release.migrated(blank("sqlite"))
    assert everything(restored.site.database) == everything(migrated.site.database)


def test_a_site_opens_whole_and_does_the_work_that_was_pending(old, release):
    with old.site.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
    games = release.facts["games"]
    assert [game["phase"] for game in games] == ["over", "move", "clear", "open"]
    assert lost([old.game(game["id"]) for game in games], games) == []
    kept = verified((release.folder / "record.txt").read_bytes())
    assert verified(old.guest.get("/games/1/record.txt").data) == kept
    assert {mail.kind for mail in old.work()} == {"games", "sign-in"}

    key = {"Authorization": f"Bearer {release.facts['api_key']}"}
    assert old.guest.get("/api/v1/decisions", headers=key).status_code == 200
    assert "Grüße aus Köln" in old.guest.get("/archive").text
    assert old.guest.get(release.facts["import"]).status_code == 200


@pytest.mark.parametrize("release", [FIRST], indirect=True)
def test_only_new_players_start_with_fewer_mails(old):
    old.player("newcomer")
    with old.site.reading() as tx:
        chosen = select(Player.combined_mail, Player.mail_waits).order_by(Player.id)
        *before, newcomer = map(tuple, tx.db.execute(chosen))
    assert set(before) == {(False, False)} and newcomer == (True, True)


def test_a_stored_game_is_reviewed_on_request(release, blank):
    old = release.migrated(blank("sqlite"))
    old.browser().press("/games/1/replay", "Review this game")
    old.work()
    assert "Turning points" in old.guest.get("/games/1/replay").text


def test_each_turn_of_a_stored_game_and_import_can_be_stepped_to(old, release):
    for path in "/games/1/replay", release.facts["import"]:
        last = int(re.search(r'type="range"[^>]* max="(\d+)"', old.guest.get(path).text)[1])
        steps = [old.guest.get(f"{path}/step?turn={turn}").json for turn in (1, last // 2, last)]
        assert "Turn 1 " in steps[0]["html"] and f"Turn {last} " in steps[2]["html"]


@pytest.mark.parametrize("release", [FIRST], indirect=True)
def test_a_name_that_was_stored_is_found_by_its_last_word(blank, release):
    world = blank("sqlite")
    file = Path(world.site.database.engine.url.database)
    file.write_bytes(gzip.decompress((release.folder / "pbem.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("""
            UPDATE players SET name = 'Anna Groß-Müller' WHERE name = 'Anna';
            UPDATE profiles SET name_key = 'anna gross-muller' WHERE name_key = 'anna';
        """)
    world.site.database.migrate()
    for typed in "Müller", "Groß":
        assert "Grüße aus Köln" in world.guest.get(f"/archive?player={typed}").text


def test_every_mailed_link_opens_and_a_move_link_plays(old, release):
    for name in ("turn", "clear", "over", "invitation"):
        for link in release.mail(name).links("http"):
            assert old.guest.get(link).status_code in (200, 303), link
    turn = release.mail("turn")
    assert old.guest.post(turn.board, data={"move": "pass"}).status_code == 303
    assert old.game(2)["decision"] > int(turn["X-PBEM-Decision"])
    assert old.guest.post(turn["List-Unsubscribe"].strip("<>")).status_code == 200


def test_a_reply_is_known_by_its_address_or_by_its_thread(old, release):
    turn, clear = release.mail("turn"), release.mail("clear")
    old.reply(turn, "1", In_Reply_To=None)
    with old.site.reading() as tx:
        token = urlsplit(turn.board).path.removeprefix("/m/")
        played = tx.db.scalar(select(Ask.answer).filter_by(token=token))
    assert played == release.facts["first_suggestion"]

    old.reply(clear, "keep", To="stein@games.example.org")
    assert old.game(3)["decision"] > int(clear["X-PBEM-Decision"])
    old.reply(release.mail("invitation"), "yes")
    assert old.game(4)["phase"] != "open"


def test_running_games_play_on_by_mail_and_end_with_records_that_verify(old, release):
    for name, game in ("turn", 2), ("clear", 3):
        mail = release.mail(name)
        for _ in range(3):
            old.reply(mail, "pass" if mail.kind == "turn" else "keep")
            mail = next(each for each in reversed(old.sent) if each.kind in ("turn", "clear"))
        assert old.game(game)["decision"] >= release.facts["games"][game - 1]["decision"] + 3
        while (state := old.game(game))["phase"] != "over":
            resign(old, game, NAMES[state["waiting_for"][0]])
        assert verified(old.guest.get(f"/games/{game}/record.txt").data).end.winner is not None


@pytest.mark.parametrize("name", ["record.txt", "record.json"])
def test_a_record_verifies_against_the_values_that_were_mailed(release, name):
    mailed = {key: release.facts[key] for key in ("commitment", "fingerprint")}
    assert verified((release.folder / name).read_bytes(), **mailed).end.winner is not None


def test_no_public_name_has_gone(release, sqlite, tmp_path):
    promised = set((release.folder / "surface.txt").read_text().splitlines())
    assert promised - surface.names(World(sqlite, tmp_path)) == set()


def test_all_that_a_program_could_import_is_still_at_its_path(release):
    offered = library.file_of(release.folder).read_text().split()
    assert {"pbem.engine.turn:Turn.begin", "pbem.engine:Game.start"} & set(offered)
    assert [name for name in offered if not library.exists(name)] == []


def test_the_next_release_promises_the_documented_names_and_no_others():
    members = "from_json moves phase play position position_after seat start winner"
    game = ["pbem.engine:Game", *(f"pbem.engine:Game.{member}" for member in members.split())]
    assert library.names() == [*game, "pbem.search:winning_chances"]
    assert all(map(library.exists, library.names()))


@pytest.mark.parametrize(
    "name", ["pbem.engine.gone", "pbem.engine.turn:gone", "pbem.engine.turn:Turn.gone"]
)
def test_a_name_that_has_gone_would_be_noticed(name):
    assert not library.exists(name)


def test_the_tasks_of_the_first_release_keep_their_names():
    queues = tasks.queues(Settings(imap_url="imap://127.0.0.1"))
    for queue in ("mail", "inbound", "think", "webhook", "draw", "sweep", "tidy", "imap"):
        assert queue in queues and app.task_name(queue) == f"pbem.{queue}"
