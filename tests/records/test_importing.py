import io
from dataclasses import replace

import pytest

from pbem.records.reading import MAX_BYTES
from pbem.services.base.errors import NotFoundError, RefusedError, TooOftenError
from pbem.services.replay import imports
from tests.records import samples

DUEL = samples.text("duel.txt")
RECORD = samples.verified(DUEL)


@pytest.fixture
def database(sqlite):
    return sqlite


def keep(world, record=RECORD, client="here"):
    with world.site.writing() as tx:
        return imports.keep(tx, record, client=client, player_id=None)


def load(world, token):
    with world.site.reading() as tx:
        return imports.load(tx, token)


def upload(browser, data):
    return browser.press("/verify", "Check the record", file=(io.BytesIO(data), "game.txt"))


def test_an_uploaded_record_is_checked_and_imported(world):
    browser = world.browser()
    page = upload(browser, DUEL.replace("Anna", "<i>A").encode("utf-16"))
    assert "No fault was found" in page.text and "<i>A" not in page.text
    token = browser.press(page, "Import and replay").request.path.removeprefix("/imported/")
    assert load(world, token) == replace(RECORD, names=("<i>A", "Jürgen"))


def test_a_pasted_record_that_differs_stays_in_the_form_and_cannot_be_imported(world):
    changed = DUEL.replace("rolls 6 8 4", "rolls 6 8 3")
    page = world.browser(language="de").press("/verify", record=changed)
    assert page.status_code == 422 and "Zeile 20" in page.text and "Sunday duel" in page.text
    assert world.browser().submit("/imports", record=changed).status_code == 422


def test_only_the_routes_for_records_take_five_megabytes(world):
    browser = world.browser()
    assert upload(browser, DUEL.encode().ljust(MAX_BYTES, b"#")).status_code == 200
    assert (
        browser.press("/verify", "Check the record", record=DUEL + "x" * 600_000).status_code == 422
    )
    for size, status in ((MAX_BYTES + 1, 422), (MAX_BYTES + 100_000, 413)):
        page = upload(browser, b"#" * size)
        assert page.status_code == status and "at most 5 MB" in page.text
    assert "64 KB" in browser.submit("/settings/keys", label="x" * 100_000).text


def test_imports_are_limited_in_rate_length_number_and_time(world, monkeypatch):
    monkeypatch.setattr(imports, "MOST_KEPT", 3)
    tokens = [keep(world) for _ in range(imports.FROM_CLIENT.most)]
    with pytest.raises(TooOftenError):
        keep(world)
    with pytest.raises(RefusedError, match="too long"):
        keep(world, replace(RECORD, log=RECORD.log * 100), "elsewhere")
    with pytest.raises(NotFoundError):
        load(world, tokens[-4])
    assert load(world, tokens[-3]) == RECORD
    world.wait(days=30)
    with pytest.raises(NotFoundError):
        load(world, tokens[-1])


def test_imported_names_are_made_fit_to_show(world):
    token = keep(world, replace(RECORD, names=("A\0\n" + "a" * 99, "")))
    assert load(world, token).names == ("A " + "a" * 38, "P2")
