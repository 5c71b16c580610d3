"""A page that answers a form, and is no redirect, keeps what was given and says why it is back.

This is done to the finished page, so that no template has to think of it.
"""

from functools import partial
from typing import Any
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.dammit import EntitySubstitution
from bs4.formatter import HTMLFormatter
from flask import Response, g, render_template, request

from pbem.web import form_pages, forms

_CONTROLS = "input[name]:not([type=hidden], [type=file]), select[name], textarea[name]"
# What takes time to write, and so is handed back even if its form or field is gone.
_WRITTEN = ("say", "notes", "title", "guests", "text")


class _AsWritten(HTMLFormatter):
    def attributes(self, tag: Tag) -> Any:
        return tag.attrs.items()


def keep_what_was_given(response: Response) -> Response:
    refusal = g.get("refusal")
    if response.mimetype != "text/html" or response.location or not (refusal or forms.from_page()):
        return response
    page = BeautifulSoup(response.get_data(as_text=True), "html.parser")
    form = next(filter(_was_sent, page.select("form[method=post]")), None)
    told = page.select_one("#refusal")
    notes = partial(_part, "refused.html", refusal=None if told else refusal)
    if form:
        _refill(form)
        top = form.select_one(":scope > :not(h2, [type=hidden])") or form
        top.insert_before(notes(in_form=True, lost=_lost(form)))
    elif heading := told or page.select_one("main .heading:has(h1), main h1"):
        heading.insert_after(notes(lost=_lost(None)))
    # After a passing trouble, reloading is the way to try again.
    if page.head and response.status_code < 500:
        page.head.append(_part("answered.html", address=form_pages.address()))
    response.set_data(page.decode(formatter=_AsWritten(EntitySubstitution.substitute_xml)))
    return response


def _lost(form: Tag | None) -> list[str]:
    gone = (name for name in _WRITTEN if not (form and form.select_one(f"[name={name}]")))
    return [text for name in gone for text in request.form.getlist(name) if text]


def _part(template: str, **values: object) -> BeautifulSoup:
    return BeautifulSoup(render_template(template, **values), "html.parser")


def _was_sent(form: Tag) -> bool:
    """Forms that share an address differ in their fields. A bare button has nothing to keep."""
    names = {str(control["name"]) for control in form.select(_CONTROLS)}
    given = set(request.form) - {"csrf_token", forms.NUMBER}
    here = urlsplit(str(form["action"])).path == request.path
    return here and bool(names & given if given else names)


def _refill(form: Tag) -> None:
    form["data-refilled"] = ""
    _unfold(form)
    # A field with a hidden namesake is the view's to fill, as is one that says so.
    own = {each.get("name") for each in form.select("input[type=hidden], [data-filled]")}
    left = {name: iter(values) for name, values in request.form.lists()}
    for control in form.select(_CONTROLS):
        name = str(control["name"])
        if name in own or (name not in left and control.get("type") != "checkbox"):
            continue
        if control.get("type") in ("checkbox", "radio"):
            given = control.get("value", "on") in request.form.getlist(name)
            _switch(control, "checked", given or (name in left and "value" not in control.attrs))
        else:
            _enter(control, value := next(left[name], ""))
            given = bool(value)
        if given:
            _unfold(control)


def _enter(control: Tag, value: str) -> None:
    if control.name == "select":
        for option in control.select("option"):
            _switch(option, "selected", option.get("value", option.text) == value)
    elif control.name == "textarea":
        control.string = f"\n{value}"  # A browser drops the first line break.
    else:
        control["value"] = value


def _switch(element: Tag, attribute: str, on: bool) -> None:
    del element[attribute]
    if on:
        element[attribute] = ""


def _unfold(element: Tag) -> None:
    for details in element.find_parents("details"):
        details["open"] = ""
