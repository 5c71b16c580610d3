"""What a person does on the board. Each action waits until the board offers what it needs."""

from playwright.sync_api import expect

from pbem.render.pictures.geometry import CENTRES, SIZE


def mark(page, landmark, kind=""):
    return page.locator(f".mark{'.' + kind if kind else ''}[data-landmark='{landmark}']")


def centre(page, landmark, kind=""):
    target = mark(page, landmark, kind)
    target.wait_for()
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def point_of(page, field):
    """Where a field is on the screen, whether or not it can be chosen."""
    box = page.locator(".sheet").bounding_box()
    x, y = (value * box["width"] / SIZE for value in CENTRES[field])
    return box["x"] + x, box["y"] + y


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click(page, landmark, kind=""):
    page.mouse.click(*centre(page, landmark, kind))


def tap(page, landmark, kind=""):
    """Twice, if the first tap only zooms in."""
    element = mark(page, landmark, kind).element_handle()
    tap_at(page, *centre(page, landmark, kind))
    if element.evaluate("(mark) => mark.isConnected && !mark.closest('[data-state=busy]')"):
        tap_at(page, *centre(page, landmark, kind))


def tap_at(page, x, y):
    """Returns after the click, which the browser makes of a tap in its own time."""
    page.evaluate(
        "() => { window.tapped = new Promise((done) => addEventListener('click', done)) }"
    )
    page.touchscreen.tap(x, y)
    page.evaluate("tapped.then(() => null)")


def type_in(page, landmark, kind=""):
    mark(page, landmark, kind).wait_for()
    page.keyboard.type(landmark)
    expect(mark(page, landmark, kind)).to_be_focused()
    page.keyboard.press("Enter")


def drag(page, origin, target, kind):
    x, y = centre(page, origin)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20, y + 20)
    x, y = centre(page, target, kind)
    page.mouse.move(x + 3, y - 3)
    page.mouse.up()


def tab_to(page, selector):
    page.locator(selector).first.wait_for()
    for _ in range(40):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"the Tab key does not reach {selector}")


def expect_move(page, notation):
    expect(page.locator("[data-state=ready] [data-text=notation]")).to_have_text(notation)
