"""A person at a browser, whose pages can stay open while the site is upgraded."""

import json
import time
from dataclasses import dataclass
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from lxml import html
from werkzeug.test import encode_multipart

from harness.programs import eventually

PATIENCE = 300  # Seconds. Reviews and GIFs take a while on a busy machine.


class Person:
    def __init__(self, site, name):
        self.name, self.address, self._site = name, f"{name}@example.org", site.url
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self._opener.addheaders = [("Accept", "text/html,*/*;q=0.8"), ("Accept-Language", "en")]
        self.at = None

    def get(self, url, body=None, headers=()):
        request = Request(urljoin(self._site, url), body, dict(headers))
        try:
            with self._opener.open(request, timeout=60) as page:
                self.at = page.url
                return page.read().decode(errors="replace")
        except HTTPError as error:
            said = " ".join(html.fromstring(error.read() or b"-").text_content().split())
            what = f"{request.get_method()} {url}"
            raise AssertionError(f"{what} gave {self.name} {error.code}: {said[:600]}") from None

    def form(self, url, action="", /, **fields):
        """Opens a page, and fills in the first form that posts to a path ending in `action`."""
        return self.form_on(self.get(url), action, **fields)

    def form_on(self, page, action="", /, **fields):
        for form in html.fromstring(page).forms:
            target = urljoin(self.at, form.get("action", ""))
            if form.method == "POST" and urlsplit(target).path.endswith(action):
                unknown = set(fields) - set(form.xpath(".//@name"))
                assert not unknown, f"The form for {target} has no {unknown}."
                kept = [pair for pair in form.form_values() if pair[0] not in fields]
                return Form(self, target, [*kept, *fields.items()], "enctype" in form.attrib)
        raise AssertionError(f"{self.at} shows {self.name} no form for {action!r}.")

    def wait_for(self, text, on):
        eventually(lambda: text in self.get(on) or time.sleep(0.3), f"{text!r} on {on}", PATIENCE)

    def data(self):
        return json.loads(self.get("/settings/data.json"))


@dataclass
class Form:
    person: Person
    url: str
    values: list
    multipart: bool

    def send(self):
        if self.multipart:
            boundary, body = encode_multipart(dict(self.values))
            kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
            return self.person.get(self.url, body, kind)
        return self.person.get(self.url, urlencode(self.values).encode())
