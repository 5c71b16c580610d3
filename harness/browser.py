"""A person at a browser without scripts, who can send only what a page offers."""

from dataclasses import dataclass
from urllib.parse import urlencode, urljoin

from lxml import html
from werkzeug.datastructures import MultiDict

# Each is called with the form and the button of a press that the site accepted.
observers = []

_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))
_BUTTONS = "//button[not(@type='button' or @disabled or ancestor-or-self::*[@hidden])]"


class Browser:
    def __init__(self, client, language):
        self.client = client
        client.environ_base.update(HTTP_ACCEPT="text/html,*/*;q=0.8", HTTP_ACCEPT_LANGUAGE=language)

    def get(self, url):
        return self.client.get(url, follow_redirects=True)

    def press(self, page, label=None, /, **fields):
        """Fills a form in and presses its button. Returns the page that this leads to."""
        return self.fill(page, label, **fields).send()

    def fill(self, page, label=None, /, *, near=None, **fields):
        """`page` is an address, or an earlier answer that is still on the screen.

        The button is the one with this label, in a form that has these fields, and closest to the
        text `near`. Without a label it is the form's first, which Enter presses. A list fills
        fields that share a name, and a lone box is ticked with True.
        """
        page = self.get(page) if isinstance(page, str) else page
        document = html.fromstring(page.text)
        form, button = _button(document, label, near, fields)
        for area in form.iter("textarea"):
            area.value = area.value.removeprefix("\n")
        files = {name: given for name, given in fields.items() if isinstance(given, tuple)}
        for name, given in fields.items():
            if name not in files:
                _enter(_controls(form, name), given)
        if "formnovalidate" not in button.attrib:
            for control in form.xpath(".//*[@required]"):
                # Of a group of radio buttons, any one will do.
                given = form.fields[control.name] if control.get("type") == "radio" else None
                assert control.value or given, f"A browser would ask for {control.name}."
        values = form.form_values()
        if button.get("name"):
            values.append((button.get("name"), button.get("value", "")))
        url = urljoin(page.request.url, form.get("action", ""))
        return Submission(self.client, form, button, url, MultiDict([*values, *files.items()]))

    def submit(self, url, /, **fields):
        """Posts by hand, to see how the site takes what none of its pages would send."""
        token = html.fromstring(self.client.get("/sign-in").text).forms[0].fields["csrf_token"]
        return self.client.post(url, data={"csrf_token": token, **fields}, follow_redirects=True)


@dataclass
class Submission:
    """Sending it again is a second tap on the button."""

    client: object
    form: html.FormElement
    button: html.HtmlElement
    url: str
    data: MultiDict

    def send(self):
        if self.form.method == "GET":
            query = urlencode(list(self.data.items(multi=True)))
            page = self.client.get(f"{self.url.partition('?')[0]}?{query}", follow_redirects=True)
        else:
            page = self.client.post(
                self.url,
                data=self.data,
                content_type=self.form.get("enctype"),
                follow_redirects=True,
            )
        if page.status_code < 400:
            for observe in observers:
                observe(self.form, self.button)
        return page


def _words(element):
    return " ".join(element.text_content().translate(_ISOLATES).split())


def _form_of(button):
    owner = button.xpath("//form[@id=$id]", id=button.get("form", ""))
    return next(iter(owner or button.iterancestors("form")), None)


def _controls(form, name):
    usable = "not(@type='hidden' or @disabled or @readonly or self::button)"
    return form.xpath(f".//*[@name=$name and {usable}]", name=name)


def _button(document, label, near, fields):
    shown = [(_form_of(button), button) for button in document.xpath(_BUTTONS)]
    found = {}
    for form, button in shown:
        fits = form is not None and all(_controls(form, name) for name in fields)
        if fits and label in (None, _words(button)):
            found.setdefault(button if label else form, (form, button))
    choices = list(found.values())
    if near:
        distances = [_distance(button, near) for _form, button in choices]
        choices = [
            each for each, far in zip(choices, distances, strict=True) if far == min(distances)
        ]
    assert len(choices) == 1, (
        f"{len(choices)} buttons fit {label!r} with the fields {list(fields)}. The page"
        f" “{document.findtext('.//title')}” has {[_words(button) for _form, button in shown]}."
    )
    return choices[0]


def _distance(button, text):
    outwards = [button, *button.iterancestors()]
    assert text in _words(outwards[-1]), f"The page does not say {text!r}."
    return next(steps for steps, each in enumerate(outwards) if text in _words(each))


def _enter(controls, given):
    values = given if isinstance(given, list) else [given]
    if controls[0].get("type") in ("checkbox", "radio"):
        offered = [control.get("value", "on") for control in controls]
        if isinstance(given, bool):
            values = offered if given else []
        assert set(values) <= set(offered), f"{controls[0].name} offers only {offered}."
        for control, value in zip(controls, offered, strict=True):
            control.checked = value in values
        return
    assert len(values) <= len(controls), f"There are only {len(controls)} such fields."
    for control, value in zip(controls, values, strict=False):
        room = int(control.get("maxlength", len(value)))
        assert len(value) <= room, f"{control.name} takes only {room} characters."
        control.value = value
