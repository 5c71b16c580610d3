"""The operator's pages as their user finds them, and the commands that do the same."""

from datetime import timedelta

import pytest
from lxml import html
from sqlalchemy import select

from harness.positions import position
from pbem.services.notify import webhooks
from pbem.services.operating import restoring
from pbem.store.games import Seat
from pbem.store.mails import Call
from tests.archive import playing
from tests.mail.helpers import UNKNOWN, returned
from tests.operating import furnishing
from tests.operating.helpers import Refusing, send_all


@pytest.fixture
def olga(world):
    return furnishing.operator(world)


def words(page):
    return " ".join(html.fromstring(page.text).find(".//main").text_content().split())


def follow(browser, page, text):
    page = browser.get(page) if isinstance(page, str) else page
    links = html.fromstring(page.text).xpath("//main//a[contains(., $text)]/@href", text=text)
    return browser.get(links[0])


def logged(pbem):
    return [line.split("\t", 1)[1] for line in reversed(pbem("log").splitlines())]


def test_health_has_each_line_of_the_status_and_leads_to_the_remedy(world, olga, pbem):
    world.wait(seconds=1)
    assert "All is well" in words(olga.get("/operator"))
    world.start("bne", "anna", position=position())
    world.receive(returned(world.last("bne", "turn"), UNKNOWN))
    world.now += timedelta(hours=3)
    page = olga.get("/operator")
    lines = [line for line in pbem("status", exits=1).splitlines() if line.startswith("FIX")]
    assert len(lines) == 3 and all(" ".join(line.split()) in words(page) for line in lines)
    assert "Restart the service" in words(page) and "Look for a typo" in words(page)

    page = follow(olga, page, "See the mail that is stuck")
    assert "It came back. 550 5.1.1 User unknown" in words(page)
    page = olga.press(follow(olga, page, "Check the address"), address="ben@example.org")
    assert "Their mail now goes to ben@example.org." in words(page)
    assert world.last("ben", "turn")
    assert logged(pbem) == [
        "olga@example.org\tCorrected an address: bne@example.org → ben@example.org"
    ]


def test_stuck_mail_is_tried_again_singly_or_all_at_once(world, olga, pbem):
    olga.press("/operator/players", guests="a@example.org, Bo <b@example.org> c@example.org")
    send_all(world, Refusing())
    page = olga.fill("/operator/mail", "Try again", near="b@example.org").send()
    assert "1 mail is tried again." in words(page)
    assert [mail["To"] for mail in world.work()] == ["Bo <b@example.org>"]
    olga.press("/operator/mail", "Try all again")
    assert len(world.work()) == 2
    assert "No mail is stuck." in words(olga.get("/operator/mail"))
    assert words(olga.get("/operator/mail/out")).count("Sent.") == 4
    assert pbem("mail", "log", "--player", "B@example.org").split("\t")[2:6] == [
        *("Invitation", "b@example.org", "-", "Sent.")
    ]
    assert [each.partition("again: ")[2] for each in logged(pbem)[3:]] == ["out-3", "2 ×"]


def test_incoming_mail_is_listed_with_its_fate(world, olga, pbem):
    world.start("anna", "ben", position=position())
    world.reply(world.last("anna", "turn"), "pass")
    assert "Read and acted on." in words(follow(olga, "/operator/mail", "Incoming"))
    assert "anna@example.org\t1\tRead and acted on." in pbem("mail", "log", "in")


def test_players_are_found_by_any_part_and_a_long_list_goes_on(world, olga, pbem):
    pbem("invite", "Özlem <oz@example.org>", *(f"p{number}@example.org" for number in range(30)))
    for text, count in {"özl": 1, " OZ@ ": 1, "p2": 11, "%": 0, "_": 0}.items():
        assert words(olga.press("/operator/players", q=text)).count("@example.org") == count, text
    assert words(follow(olga, "/operator/players", "Older ones")).count("@example.org") == 7
    assert pbem("players", "olga") == "olga@example.org\tOlga\t2027-03-01 12:00\toperator\n"
    assert "raise --most" in pbem("players", "--most", 3)
    assert "Nothing was found" in olga.get("/operator/players?q=x%00y").text
    assert "at most 254" in olga.get("/operator/players?q=" + "x" * 255).text
    assert olga.get("/operator/players/99").status_code == 404


def test_a_bad_invitation_keeps_what_was_typed_and_invites_nobody(world, olga, pbem):
    for typed, why in (("a@example.org b@", "is not an email"), ("bot:easy", "one or more")):
        page = olga.press("/operator/players", guests=typed)
        assert page.status_code == 422 and why in words(page) and typed in page.text
    assert (world.work(), pbem("log")) == ([], "Nothing is logged.\n")


def test_blocking_and_unblocking_are_logged_with_who_did_it(world, olga, pbem, monkeypatch):
    monkeypatch.setenv("SUDO_USER", "dad")
    anna = world.browser("anna")
    page = olga.press(follow(olga, "/operator/players", "Anna"), "Block")
    assert anna.get("/settings").request.path == "/sign-in"
    olga.press(page, "Lift the block")
    assert anna.get("/settings").request.path == "/settings"
    pbem("block", "anna@example.org")
    assert logged(pbem) == [
        "olga@example.org\tBlocked anna@example.org.",
        "olga@example.org\tUnblocked anna@example.org.",
        "dad, by command\tBlocked anna@example.org.",
    ]
    assert "Blocked anna@example.org.dad, by command" in words(olga.get("/operator/log"))


def test_each_command_that_changes_something_is_logged(world, pbem, file):
    commands = [
        "operators add olga@example.org",
        "operators remove olga@example.org",
        "invite a@example.org",
        "new-game --start a@example.org b@example.org",
        "readdress b@example.org c@example.org",
        "hand-seat 1 c@example.org d@example.org",
        "close-game 1",
        "block d@example.org",
        "unblock d@example.org",
        "rebuild-ratings",
        "backup",
    ]
    for arguments in [*map(str.split, commands), ["backup", file]]:
        pbem(*arguments)
    pbem("close-game", 1, exits=1)
    assert [each.split("\t")[1].split()[0] for each in logged(pbem)] == [
        *("Made", "Took", "Invited", "Created", "Corrected", "Handed", "Closed", "Blocked"),
        *("Unblocked", "Had", "Asked", "Asked"),
    ]


def test_no_page_shuts_an_operator_out(world, olga, pbem):
    for act in ("block", "address"):
        page = olga.submit(f"/operator/players/1/{act}", address="x@example.org")
        assert page.status_code == 422 and "only by a command" in page.text
    assert "PBEM_OPERATORS" in pbem("operators", "remove", "olga@example.org", exits=1)
    assert pbem("operators", "list") == "olga@example.org\tPBEM_OPERATORS\n"


def test_no_page_moves_a_players_seats_and_notes_to_an_operator(world, olga):
    world.start("anna", "ben")
    page = olga.press("/operator/players/2", address="Olga@example.org")
    assert page.status_code == 422 and "only by a command" in page.text


def test_a_game_is_found_and_closed(world, olga, pbem):
    world.start("anna", "ben", title="Sunday round")
    world.start("anna", "cleo")
    for text in ("sunday", "#1", "ben@"):
        page = olga.press("/operator/games", q=text)
        assert "Sunday round" in words(page) and "Cleo" not in words(page)
    page = olga.press(follow(olga, page, "Sunday round"), "Close it for good")
    assert "has closed the game" in words(page) and world.last("ben", "over")
    assert pbem("games").startswith("2\tGame 2\tanna@example.org, cleo@example.org\t")
    assert logged(pbem) == ["olga@example.org\tClosed game 1."]


def test_a_seat_is_handed_on_without_what_was_private(world, olga, pbem):
    anna = world.browser("anna")
    world.start("anna", "ben", access="private", position=position([336], cards=["ROL", "SAM"]))
    old = world.last("anna", "turn")
    anna.submit("/games/1/notes", notes=furnishing.NOTE, title=furnishing.OWN_TITLE)
    anna.press("/games/1", say="I am off")
    page = olga.press("/operator/games/1", holder="2", address="Dora <dora@example.org>")
    assert "now belongs to dora@example.org" in words(page)
    assert sorted((mail.to[:4], mail.kind) for mail in world.work() if mail.kind != "rules") == [
        *(("anna", "notice"), ("dora", "start"), ("dora", "turn"))
    ]
    assert world.guest.get(old.board).status_code == anna.get("/games/1").status_code == 404

    dora = world.browser("dora")
    assert "Anna: “I am off”" in words(dora.get("/games/1"))
    seen = dora.get("/games/1/notes").text + dora.get("/settings/data.json").text
    assert not any(each in seen for each in (furnishing.NOTE, furnishing.OWN_TITLE, "I am off"))
    assert "I am off" in anna.get("/settings/data.json").text
    assert (
        world.guest.post(world.last("dora", "turn").board, data={"move": "T3"}).status_code == 303
    )
    assert logged(pbem) == [
        "olga@example.org\tHanded a seat in game 1 from anna@example.org to dora@example.org."
    ]


def test_a_seat_that_was_handed_on_counts_for_neither_rating(world, pbem):
    game = playing.under_way(world, "anna", "ben", "cleo")
    pbem("hand-seat", game, "anna@example.org", "dora@example.org")
    playing.win(world, game, 1)
    rated = [playing.profile(world, name).rated_games for name in ("anna", "dora", "ben", "cleo")]
    assert rated == [0, 0, 1, 1]


def test_the_former_players_webhook_hears_no_more_of_the_seat(world, pbem):
    world.player("anna", webhook_url="https://chat.example.org/hook")
    world.start("anna", "ben", position=position())
    pbem("hand-seat", 1, "anna@example.org", "dora@example.org")
    with world.site.reading() as tx:
        call = tx.db.scalars(select(Call.id).join(Call.ask).filter_by(open=True)).one()
    webhooks.deliver(world.site, call, lambda host: pytest.fail(f"{host} was looked up."))
    with world.site.reading() as tx:
        assert tx.db.get_one(Call, call).due_at is None


def test_a_blocked_players_seat_goes_from_the_computer_to_a_person(world, pbem):
    world.start("anna", "ben", position=position())
    pbem("block", "anna@example.org")
    pbem("hand-seat", 1, "anna@example.org", "dora@example.org")
    assert world.last("dora", "turn") and world.game(1)["waiting_for"] == [0]


@pytest.mark.parametrize(
    ("game", "holder", "heir", "why"),
    [
        (1, "anna", "ben", "has a seat in game 1 already"),
        (1, "anna", "anna", "has a seat in game 1 already"),
        (1, "anna", "eve", "is blocked"),
        (1, "eve", "dora", "is not playing"),
        (1, "nobody", "dora", "No player has"),
        (2, "anna", "dora", "has not started"),
        (3, "anna", "dora", "no game 3"),
    ],
)
def test_a_seat_that_cannot_be_handed_on_stays_as_it_was(world, pbem, game, holder, heir, why):
    world.start("anna", "ben")
    pbem("new-game", "anna@example.org", "ben@example.org")
    pbem("block", "eve@example.org")
    assert why in pbem("hand-seat", game, f"{holder}@example.org", f"{heir}@example.org", exits=1)
    with world.site.reading() as tx:
        assert not any(tx.db.scalars(select(Seat.inherited)))


def test_a_downloaded_backup_restores_and_needs_a_fresh_sign_in(world, olga, pbem, blank, file):
    world.start("anna", "ben", title="Sunday round")
    stale = olga.fill("/operator/backup", "Download a backup")
    world.wait(minutes=16)
    assert stale.send().status_code == 422 and pbem("log") == "Nothing is logged.\n"

    olga.press("/operator/backup", "Sign in again by mail")
    page = olga.press(olga.press("/sign-in/sent", code=world.last("olga").code), "Make one now")
    assert "made and checked" in words(page) and "private notes" in words(page)
    download = olga.fill(page, "Download a backup")
    for _tap in range(2):
        with download.send() as answer:
            file.write_bytes(answer.data)
        assert answer.headers["Cache-Control"] == "no-store"
        assert "attachment" in answer.headers["Content-Disposition"]
    assert logged(pbem) == ["olga@example.org\tAsked for a backup."] * 3
    restored = blank("sqlite")
    restoring.restore(restored.site, file, moving=True)
    assert restored.game(1) == world.game(1)


def test_a_backup_that_fails_says_why(world, tmp_path):
    world.with_settings(backup_dir=tmp_path / "unplugged" / "disk")
    olga = furnishing.operator(world)
    assert "cannot be used" in words(olga.press("/operator/backup", "Make one now"))
    assert "The daily backup failed." in words(olga.get("/operator"))
