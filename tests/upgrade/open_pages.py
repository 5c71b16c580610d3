"""Every form of the first release, filled in before the upgrade and sent after it."""

import re
from urllib.parse import urlsplit

from tests.releases.frozen import FIRST
from tests.upgrade.people import Person
from tests.upgrade.sites import surface

# An invitation is accepted in `states`, and the bot plays through the API.
_ELSEWHERE = {"/invitation/<token:token>", "/api/v1/decisions/<id:decision_id>"}


def left_open(club):
    """Yields the number of forms under the release, and sends them when it is resumed."""
    una, vic = club.signed_in("una"), club.signed_in("vic")
    groups = [group(club, una, vic) for group in (_hosting, _playing, _records, _settings)]
    forms = [next(group) for group in groups]
    paths = [urlsplit(form.url).path for each in forms for form in each]
    routes = {line.split()[2] for line in surface(FIRST) if line.startswith("route POST")}
    for route in routes - _ELSEWHERE:
        pattern = re.sub(r"<[^>]+>", "[^/]+", route)
        assert any(re.fullmatch(pattern, path) for path in paths), f"No form posts to {route}."
    yield len(paths)
    for group, each in zip(groups, forms, strict=True):
        for form in each:
            form.send()
        next(group, None)


def _hosting(club, una, vic):
    game = club.create(una, "wes", access="open")
    page, wim = f"/games/{game}", club.signed_in("wim")
    link = re.search(r"/join/\w+", una.get(page))[0]
    yield [
        vic.form(page, "/join"),
        wim.form(link, link),
        una.form(page, "/share"),
        una.form(page, "/access", access="invitation"),
        una.form(page, re.search(r"/withdraw/\d+", una.get(page))[0]),
        una.form(page, "/invite", guests="xia@example.org"),
        _start_button(club, una, "yan"),
        una.form("/games/new", "/games/new", title="After the upgrade", move_hours="24"),
    ]
    assert club.site.game(game)["names"] == ["Una", "Vic", "Wim"]
    assert "/join/" not in una.get(page)
    club.mail("xia", "invitation", game)
    club.mail("yan", "start")
    assert "After the upgrade" in una.get("/")


def _start_button(club, host, guest):
    game = club.create(host, guest, "zoe")
    club.reply(club.mail(guest, "invitation", game), "accept")
    host.wait_for("/start", on=f"/games/{game}")
    return host.form(f"/games/{game}", "/start")


def _playing(club, una, _vic):
    game = club.start(una, "abe")
    played = club.bring(game, lambda mail: (mail.kind, mail.to) == ("turn", "abe@example.org"))
    club.answer(played, "link")
    turn = club.bring(game, lambda mail: (mail.kind, mail.to) == ("turn", played.to))
    page, abe = f"/games/{game}", Person(club.site, "abe")
    orders = turn.board.replace("/m/", "/orders/")
    yield [
        abe.form(played.board, "/resend"),
        abe.form(orders, urlsplit(orders).path, clearing="keep"),
        abe.form(f"{turn.board}?move=pass", urlsplit(turn.board).path, say="Your go"),
        una.form(page, "/say", say="Still here"),
        una.form(page, "/notes", notes="Typed before the upgrade"),
        una.form(page, "/orders", clearing="home"),
        una.form(page, "/mute", muted="1"),
        una.form(page, "/pause"),
        una.form(page, "/hand-over", level="easy"),
        una.form(page, "/resign"),
    ]
    own = next(each for each in una.data()["games"] if each["id"] == game)
    assert (own["seat"]["notes"], own["seat"]["muted"]) == ("Typed before the upgrade", [1])
    remarks = [(remark["topic"], remark["text"]) for remark in own["remarks"]]
    assert {("said", "Still here"), ("handed-over", "")} <= set(remarks)
    end = club.site.game(game)
    assert end["winner"] == 1 and end["decision"] > int(turn["X-PBEM-Decision"])


def _records(club, _una, vic):
    game = club.start(vic, "bea")
    club.answer(club.bring(game, lambda mail: mail.kind == "turn"), "link")
    vic.form(f"/games/{game}", "/resign").send()
    checking = vic.form("/verify", "/verify", record=vic.get(f"/games/{game}/record.txt"))
    importing = vic.form_on(checking.send(), "/imports")
    drawing = vic.form_on(importing.send(), "/animation")
    yield [
        checking,
        importing,
        drawing,
        vic.form(f"/games/{game}/replay", "/animation"),
        vic.form(f"/games/{game}", "/rematch"),
    ]
    vic.wait_for("animation.gif", on=f"/games/{game}/replay/animation")
    assert vic.get(f"/games/{game}/replay/animation.gif").startswith("GIF")


def _settings(club, _una, _vic):
    cy, di, ed = (club.signed_in(name) for name in ("cy", "di", "ed"))
    cy.form("/settings/data", "/keys", label="Old").send()
    di.form("/settings", "/settings/address", address="di.new@example.org").send()
    moving = club.mail("di.new", "address").link("/address/")
    leaving = club.mail("zoe", "invitation")["List-Unsubscribe"].strip("<>")
    leaving = leaving.removesuffix("/invitations")
    zoe, arriving = Person(club.site, "zoe"), club.signing_in("flo")
    yield [
        cy.form("/settings", "/profile", name="Cyrus", time_zone="Europe/Berlin"),
        cy.form("/settings", "/settings/mail"),
        cy.form("/settings", "/notify", notify="never"),
        cy.form("/settings", "/vacation", days="3"),
        cy.form("/settings", "/webhook", url=""),
        cy.form("/settings", "/settings/address", address="cy.new@example.org"),
        cy.form("/settings/data", "/revoke"),
        cy.form("/settings/data", "/keys", label="New"),
        di.form(moving, urlsplit(moving).path),
        club.signed_in("jo").form("/settings", "/settings/revoke"),
        ed.form("/settings/delete", "/delete", sure="on"),
        zoe.form(f"{leaving}/invitations", "/invitations"),
        zoe.form(leaving, urlsplit(leaving).path),
        arriving,
        Person(club.site, "gil").form("/sign-in", "/sign-in", address="gil@example.org"),
        (hu := club.signed_in("hu")).form("/settings", "/sign-out"),
    ]
    wanted = {"name": "Cyrus", "time_zone": "Europe/Berlin", "notify": "never"}
    assert wanted.items() <= cy.data()["settings"].items()
    assert [key["label"] for key in cy.data()["api_keys"]] == ["New"]
    assert "End my vacation" in cy.get("/settings")
    assert di.data()["settings"]["address"] == "di.new@example.org"
    assert arriving.person.data()["settings"]["name"] == "Flo"
    assert 'name="resume"' in zoe.get(leaving)
    club.mail("cy.new", "address")
    club.mail("gil", "sign-in")
    for gone in ed, hu:
        gone.get("/settings")
        assert "/sign-in" in gone.at
