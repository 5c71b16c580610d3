"""The same submission acts once, and neither reload nor Back does harm."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest
from sqlalchemy import event, func, select
from sqlalchemy.exc import OperationalError

from harness.positions import position
from pbem.services.operating import sweep
from pbem.store.games import Game
from pbem.store.submissions import Submission
from tests.records import samples
from tests.store.tables import rows
from tests.web.test_safety import routes

only_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def anna(world):
    return world.browser("anna")


def count(world, table):
    with world.site.reading() as tx:
        return tx.db.scalar(select(func.count()).select_from(table))


def twin(world, submission):
    """With the cookie as it is now: a second tap makes the browser drop the first one's answer."""
    client = world.app.test_client()
    client.set_cookie("pbem", submission.client.get_cookie("pbem").value)
    return replace(submission, client=client)


def key_on(page):
    return re.findall(r"pbem_\w+", page.text)


@only_sqlite
@pytest.mark.parametrize("first_answer", ["dropped", "taken"])
@pytest.mark.parametrize(
    ("page", "label", "fields"),
    [
        ("/games/new", "Create the game", {"guests": "cleo@example.org"}),
        ("/", "Easy", {}),
        ("/games/1", "Send", {"say": "Hello"}),
        ("/games/1", "Resign", {}),
        ("/games/1", "Propose a pause", {}),
        ("/games/1", "Send it again", {}),
        ("/settings", "Begin my vacation", {"days": "3"}),
        ("/settings", "Mail me a link", {"address": "new@example.org"}),
        ("/settings", "Save and test", {"url": "https://chat.example.org/hook"}),
        ("/settings", "Revoke my links", {}),
        ("/settings", "Sign out", {}),
        ("/settings/data", "Create a key", {"label": "Bot"}),
        ("/settings/delete", "Delete for good", {"sure": True}),
        ("/sign-in", "Mail me a link", {"address": "cleo@example.org"}),
        ("/orders/{token}", "Send", {"say": "Hello"}),
        ("/m/{token}?move=S-310", "Play this move", {"say": "Hello"}),
    ],
)
def test_a_second_tap_changes_nothing_and_leads_to_the_same_page(
    world, anna, first_answer, page, label, fields
):
    token = world.board(world.start("anna", "ben", position=position())).removeprefix("/m/")
    world.work()
    first = anna.fill(page.format(token=token), label, **fields)
    second = twin(world, first) if first_answer == "dropped" else first
    once, stored = first.send(), rows(world.site.database)
    twice = second.send()
    assert rows(world.site.database) == stored
    assert (twice.status_code, twice.request.url) == (200, once.request.url)
    if first_answer == "dropped":
        told = [re.findall('role="status">.*|/settings"', each.text) for each in (once, twice)]
        assert told[0] == told[1]


def test_taps_that_arrive_together_make_one_game(world, anna):
    form = anna.fill("/games/new", "Create the game", guests="ben@example.org")
    taps = [twin(world, form) for _ in range(4)]
    together = Barrier(len(taps))

    def send(tap):
        together.wait()
        return tap.send().request.path

    with ThreadPoolExecutor(len(taps)) as pool:
        assert set(pool.map(send, taps)) == {"/games/1"}
    assert count(world, Game) == 1 and [mail.kind for mail in world.work()] == ["invitation"]


def test_a_form_that_is_shown_anew_or_changed_acts_again(world, anna):
    for _ in range(2):
        anna.press("/", "Easy")
    assert count(world, Game) == 2
    page = anna.get("/settings")
    for name in "Annie", "Anne", "Annie":
        assert f'value="{name}"' in anna.press(page, "Save", name=name).text


def test_a_refused_form_can_be_sent_again_once_the_cause_is_gone(world, anna):
    for number in range(10):
        anna.press("/settings/data", "Create a key", label=f"Bot {number}")
    form = anna.fill("/settings/data", "Create a key", label="One more")
    assert form.send().status_code == 422
    anna.press("/settings/data", "Revoke: Bot 0")
    assert key_on(form.send())


@only_sqlite
def test_a_form_whose_commit_failed_says_so_and_can_be_sent_again(world, anna):
    def disk_full(_connection):
        raise OperationalError("COMMIT", None, OSError("disk full"))

    form = anna.fill("/settings", "Revoke my links")
    event.listen(world.site.database.engine, "commit", disk_full, once=True)
    failed = form.send()
    assert failed.status_code == 503 and "no longer work" not in failed.text
    assert "no longer work" in form.send().text


@only_sqlite
def test_a_second_tap_signs_in_this_browser_and_no_other(world):
    anna, otto = world.browser(), world.browser()
    anna.press("/sign-in", address="anna@example.org")
    first = anna.fill(world.last("anna").link("/sign-in/"), name="Anna")
    second = twin(world, first)
    first.send()
    assert "My games" in second.send().text
    otto.get("/sign-in")
    assert "My games" not in replace(first, client=otto.client).send().text


@only_sqlite
def test_a_new_key_survives_a_reload_but_is_not_stored_or_shown_to_others_or_later(world, anna):
    page = anna.press("/settings/data", "Create a key", label="Bot")
    (key,) = key_on(page)
    assert page.request.method == "GET" and key_on(anna.get(page.request.url)) == [key]
    assert key[5:] not in str(rows(world.site.database)) + page.request.url
    assert key_on(world.browser("ben").get(page.request.url)) == []
    world.wait(minutes=11)
    assert key_on(anna.get(page.request.url)) == []


@only_sqlite
def test_a_restored_tab_shows_the_page_of_its_form(world, anna):
    anna.press("/games/new", "Create the game")
    refused = anna.press("/games/1", "Invite", guests="ben@")
    assert anna.get(refused.request.path).request.path == "/games/1"
    assert anna.get("/settings/keys").request.path == "/settings/data"
    for path in routes(world, "POST", set()):
        assert path.startswith("/api/") or anna.get(path).status_code != 405, path


@only_sqlite
def test_a_program_that_sends_no_number_is_answered_as_ever(world, anna):
    keys = [anna.submit("/settings/keys", label="Bot") for _ in range(2)]
    assert [page.request.method for page in keys] == ["POST", "POST"]
    assert key_on(keys[0]) != key_on(keys[1])
    assert anna.submit("/sign-in", address="ben@example.org").request.method == "POST"


@only_sqlite
def test_a_record_is_imported_once(world):
    browser = world.browser()
    form = browser.fill(
        browser.press("/verify", record=samples.text("duel.txt")), "Import and replay"
    )
    assert form.send().request.path == form.send().request.path


@only_sqlite
def test_a_deleted_accounts_address_is_in_no_kept_answer(world, anna):
    assert "anna@" in str(rows(world.site.database)["submissions"])
    anna.press("/settings/delete", sure=True)
    assert "anna@" not in str(rows(world.site.database)["submissions"])


@only_sqlite
def test_submissions_are_forgotten(world, anna):
    assert count(world, Submission) > 0
    world.wait(days=7)
    sweep.tidy(world.site)
    assert count(world, Submission) == 0
