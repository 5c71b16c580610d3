"""A refusal is shown on the page of its form, and keeps what was given."""

import pytest
from lxml import html

from harness.positions import position
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Site

ODD = '<b>"Odd" & ünusual</b>'


@pytest.fixture
def database(sqlite):
    return sqlite


@pytest.fixture
def anna(world):
    browser = world.browser("anna")
    world.start("anna", "ben", position=position([204, 305]))
    return browser


def given(form):
    """A browser drops a text area's first line break."""
    values = ((name, value.removeprefix("\n")) for name, value in form.form_values())
    return [pair for pair in values if pair[0] not in ("once", "csrf_token")]


def refusal(page):
    return html.fromstring(page.text).get_element_by_id("refusal")


def handed_back(page):
    return html.fromstring(page.text).xpath("//textarea[@readonly]/text()")


def change_everything(form):
    """A value for each field that is not the one it has."""
    fields = {}
    for control in form.xpath(".//*[@name and not(@type='hidden' or self::button)]"):
        name, kind = control.name, control.get("type")
        if kind == "checkbox":
            fields.setdefault(name, []).extend(
                [] if control.checked else [control.get("value", "on")]
            )
        elif kind == "radio":
            fields |= {} if control.checked else {name: control.get("value")}
        elif control.tag == "select":
            fields[name] = next(each for each in control.value_options if each != control.value)
        else:
            texts = fields.setdefault(name, [])
            texts.append("2" if kind == "number" else f"p{len(texts)}@example.org")
    return fields


@pytest.mark.parametrize(
    "path",
    [
        "/games/new",
        "/games/1",
        "/games/1/notes",
        "/games/2",
        "/settings",
        "/settings/data",
        "/settings/delete",
        "/sign-in",
        "/orders/{token}",
    ],
)
def test_every_form_keeps_every_field(world, anna, monkeypatch, path):
    def refuse(_site):
        raise RefusedError("Not today.")

    anna.press("/games/new", "Create the game")
    page = anna.get(path.format(token=world.board(1).removeprefix("/m/")))
    monkeypatch.setattr(Site, "writing", refuse)
    forms = [
        fields for form in html.fromstring(page.text).forms if (fields := change_everything(form))
    ]
    assert forms
    for fields in forms:
        sent = anna.fill(page, **fields)
        answer = sent.send()
        note = refusal(answer)
        assert answer.status_code == 422 and note.text == "Not today."
        assert not note.xpath("ancestor::details[not(@open)]")
        assert given(next(note.iterancestors("form"))) == given(sent.form)


def test_the_other_forms_of_the_page_stay_as_they_were(world, anna):
    link = world.last("anna", "turn").link("/orders/")
    anna.press(link, "Save", clearing="home", field="305")
    refused = anna.press(link, "Send", say=" ")
    orders = html.fromstring(refused.text).forms[0]
    assert refused.status_code == 422 and ("field", "305") in given(orders)


def test_what_was_typed_stays_text(anna):
    refused = anna.press("/games/new", title=ODD, guests="cleo@")
    assert html.fromstring(refused.text).forms[0].fields["title"] == ODD


def test_a_button_that_is_out_of_date_is_refused_on_its_page(world, anna):
    anna.press("/games/new", "Create the game", access="open")
    ben = world.browser("ben")
    ben.press("/games/2", "Take a seat")
    page = anna.get("/games/2")
    ben.press("/games/2", "Give up my seat")
    refused = anna.press(page, "Start the game")
    assert "at least two" in refusal(refused).text and "At the table" in refused.text


def test_a_name_refused_at_a_move_link_is_asked_again_there(world):
    link = world.board(world.start("player", "ben", position=position()))
    refused = world.browser().press(link, "Save", name=" ")
    assert next(refusal(refused).iterancestors("form")).action == f"{link}/name"


@pytest.mark.parametrize(
    ("path", "label"), [("/m/{token}?move=S-310", "Play this move"), ("/orders/{token}", "Send")]
)
def test_a_message_is_handed_back_when_its_form_is_gone(world, anna, path, label):
    form = anna.fill(path.format(token=world.board(1).removeprefix("/m/")), label, say=ODD)
    for _ in range(2):
        world.play(1, "pass")
    refused = form.send()
    assert refused.status_code >= 400 and handed_back(refused) == [ODD]


@pytest.mark.parametrize("label", ["Sign out", "Revoke my links"])
def test_notes_are_handed_back_to_somebody_who_was_signed_out_meanwhile(world, anna, label):
    form = anna.fill("/games/1/notes", notes=ODD)
    (anna if label == "Sign out" else world.browser("anna")).press("/settings", label)
    refused = form.send()
    assert handed_back(refused) == [ODD] and 'href="/sign-in?then=/games/1/notes"' in refused.text


def test_a_form_from_before_signing_in_again_comes_back_filled_and_then_works(world, anna):
    form = anna.fill("/games/new", title="Sunday")
    anna.press("/sign-in", address="anna@example.org")
    anna.press(world.last("anna", "sign-in").link("/sign-in/"), "Sign in")
    refused = form.send()
    assert refused.status_code == 400 and "out of date" in refusal(refused).text
    anna.press(refused, "Create the game")
    assert world.game(2)["title"] == "Sunday"


def test_another_site_can_neither_fill_a_form_nor_sign_anybody_out(world):
    """Its request comes without our cookie, and a new one would replace that."""
    for path in "/sign-in", "/settings/address", "/games/new":
        page = world.guest.post(path, data={"once": "x", "address": "otto@example.org"})
        assert page.status_code == 400 and "otto@" not in page.text
        assert "Set-Cookie" not in page.headers


@pytest.mark.parametrize("path", ["/puzzles/enter", "/puzzles/which-rolls", "/m/{token}"])
def test_a_typed_move_that_is_refused_stays_in_its_field(world, anna, path):
    path = path.format(token=world.board(1).removeprefix("/m/"))
    refused = anna.press(path, "Show the result", move="S-999")
    assert refusal(refused).text
    assert html.fromstring(refused.text).xpath("//input[@data-typed]/@value") == ["S-999"]


def test_a_refused_search_keeps_its_filters(anna):
    refused = anna.get("/archive?player=Anna&since=soon")
    assert (
        refusal(refused).text and html.fromstring(refused.text).forms[0].fields["player"] == "Anna"
    )
