"""What the releases after the first have stored or mailed besides."""

import json
import shutil
from datetime import timedelta

import pytest
from sqlalchemy import update

from harness import club, push_service
from pbem import settings
from pbem.render.sentences.lessons import Rule, sentence
from pbem.services.operating import daily_backups, restoring
from pbem.store.devices import Device
from tests.records.samples import verified
from tests.releases.additions import PASSWORD, phone
from tests.releases.comparing import lost
from tests.releases.freeze import everybodys_data
from tests.releases.frozen import LATER
from tests.waiting_room.helpers import enter

pytestmark = pytest.mark.parametrize("release", LATER, indirect=True)


def test_everybody_has_the_same_settings_games_ratings_and_scores(old, release):
    people = json.loads(release.unpacked("people.json"))
    assert people["anna@example.org"]["ratings"] and people["mia@example.org"]["review_scores"]
    assert lost(everybodys_data(old), people) == []


def test_a_tournament_under_way_opens_by_its_mailed_links_and_is_played_out(old, release):
    stood = release.facts["tournament"]
    path = f"/api/v1/tournaments/{stood['tournament']['id']}"
    assert stood["tournament"]["stage"] == "running"
    assert lost(old.guest.get(path).json, stood) == []
    assert "Cup" in old.guest.get(release.mail("entry").link("/entry/")).text
    assert "Viel Glück!" in old.guest.get(path.removeprefix("/api/v1") + "/news").text
    for link in (*release.mail("round").links("http"), *release.mail("bulletin").links("http")):
        assert old.guest.get(link).status_code in (200, 303), link
    club.play_out(old, stood["tournament"]["id"])
    assert old.guest.get(path).json["tournament"]["stage"] == "finished"


def test_who_was_in_the_waiting_room_gets_a_game(old):
    assert sorted(old.game(enter(old, "zoe", move_hours=24))["names"]) == ["Jon", "Zoe"]


def test_a_stored_review_is_shown(old, release):
    facts = release.facts
    game, review = facts["called_game"]["id"], facts["review"]
    assert review["status"] == "ready" and review["turns"]
    assert lost(old.guest.get(f"/api/v1/games/{game}/review").json, review) == []
    assert "Turning points" in old.guest.get(f"/games/{game}/replay").text


@pytest.mark.parametrize("how", ["by a reply", "by waiting"])
def test_a_held_move_is_played(old, release, how):
    record = f"/games/{release.facts['held_game']}/record.txt"
    assert "S-310" not in old.guest.get(record).text
    if how == "by a reply":
        old.reply(release.mail("held"), "yes")
    else:
        old.after(hours=1)
    assert "P1 moves S-310" in old.guest.get(record).text


def test_a_program_keeps_its_mark_and_may_still_arrange_games(old, release):
    headers = release.facts["program"]
    asked = {"request_id": "1", "guests": ["bot:easy"]}
    made = old.guest.post("/api/v1/games", json=asked, headers=headers)
    assert made.json["game"]["names"][0] == "[Bot] Robo"


def test_a_called_game_keeps_its_verdict_and_its_records_verify(old, release):
    facts = release.facts
    stood = facts["called_game"]
    assert stood["ending"] == "called" and lost(old.game(stood["id"]), stood) == []
    today = verified(old.guest.get(f"/games/{stood['id']}/record.txt").data)
    for name in "called.txt", "called.json":
        assert verified((release.folder / name).read_bytes(), **facts["called_values"]) == today


def test_a_players_own_title_is_shown_and_a_planned_vacation_begins(old):
    pam = old.browser("pam")
    assert "Gegen Quin" in pam.get("/").text
    assert "End my vacation" not in pam.get("/settings").text
    old.after(days=2)
    assert "End my vacation" in pam.get("/settings").text


def test_a_device_gets_the_push_that_was_pending_under_the_same_keys(old, release, monkeypatch):
    with push_service.running(old, monkeypatch) as service:
        endpoint = f"{service.origin}/to/sue"
        sues = service.phones["/to/sue"] = phone(endpoint, release.facts["push_key"])
        with old.site.writing() as tx:
            tx.db.execute(update(Device).values(endpoint=endpoint))  # Its port is new each time.
        service.work()
    assert ["Pushed" in push["title"] for push in sues.got] == [True]


def test_a_newcomer_is_taught_further_and_no_rule_twice(old, release):
    old.with_settings(teach_newcomers=True)
    first, game = release.mail("first-turn"), release.facts["newcomers_game"]
    old.reply(first, "1")
    old.play(game, "pass")
    before, now = (
        {rule for rule in Rule if sentence(rule) in mail.words}
        for mail in (first, old.last("una", "turn"))
    )
    assert before and now and not before & now


def test_an_operator_reads_the_log_and_settles_the_report_that_was_mailed(old, release):
    wes = old.browser("wes")
    assert "Made wes@example.org an operator." in wes.get("/operator/log").text
    page = wes.get(release.mail("report").link("/operator/reports"))
    assert "Potato" in page.text and "No report is open." in wes.press(page, "Remove it").text
    table = old.browser("xia").get(f"/games/{release.facts['reported_game']}")
    assert "has removed a message" in table.text


def test_a_mailed_code_signs_in_the_browser_that_asked_for_it(old, release):
    browser = old.browser()
    browser.client.set_cookie("pbem", release.facts["sign_in_cookie"])
    browser.press(browser.press("/sign-in/sent", code=release.mail("sign-in").code), name="Rita")
    assert "rita@example.org" in browser.get("/settings").text


def test_saved_settings_are_read(release, monkeypatch):
    monkeypatch.setenv("PBEM_DATA_DIR", str(release.folder))
    saved = settings.load()
    assert (saved.smtp_url.host, saved.imap_url.host) == ("smtp.example.org", "imap.example.org")
    assert saved.smtp_url.password == saved.imap_url.password == PASSWORD
    assert saved.operators == (saved.sender_address,) == ("mum@example.org",)
    assert (
        json.loads((release.folder / settings.SAVED).read_text()).keys() <= saved.model_fields_set
    )


def test_a_daily_backup_restores_and_gives_way_to_newer_ones(release, blank, tmp_path):
    shutil.copytree(release.folder / "backups", tmp_path / "backups")
    world = blank("sqlite")
    world.with_settings(keep_backup_days=1)
    (frozen,) = daily_backups.kept(world.site.settings)
    restoring.restore(world.site, frozen.path, moving=False)
    assert world.game(1)["phase"] == "over"
    world.now += timedelta(days=1)
    daily_backups.make(world.site)
    assert not frozen.path.exists()
