"""The same submission of a form acts once, and is answered alike each time.

Each form carries a random number. It is stored in the view's own transaction, together with the
answer: a redirect, and what changed in the session. A refusal stores nothing. A request without
the number is a program's, and is always acted on.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from dataclasses import dataclass, fields
from functools import wraps
from typing import Any

from flask import Flask, g, make_response, redirect, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import validate_csrf
from wtforms import ValidationError

from pbem.services.base import submissions
from pbem.services.base.site import Site, Transaction
from pbem.services.base.submissions import RepeatedError, Sent
from pbem.store.columns import new_token
from pbem.web import context, form_pages, forms


def install(app: Flask) -> None:
    """After the last view has been added."""
    app.add_template_global(new_token, "form_number")
    for endpoint in {
        rule.endpoint for rule in app.url_map.iter_rules() if "POST" in (rule.methods or ())
    }:
        if not getattr(app.view_functions[endpoint], "repeatable", False):
            app.view_functions[endpoint] = _acting_once(app.view_functions[endpoint])


def repeatable(view: form_pages.View) -> form_pages.View:
    """For a view that answers with a file: its page stays on the screen, number and all."""
    vars(view)["repeatable"] = True
    return view


def earlier_answer() -> ResponseReturnValue | None:
    """For a form that looks out of date, perhaps because it has itself changed the session."""
    if not forms.from_page():
        return None
    with context.site().reading() as tx:
        answer = submissions.answer_to(tx, _sent())
    return _again(answer) if answer else None


class _Attempt:
    """Keeps a view's transaction open until its answer is known."""

    def __init__(self, site: Site, exits: ExitStack) -> None:
        self._site, self._exits, self._sent = site, exits, _sent()
        self._open: Transaction | None = None
        self._claimed = False

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        try:
            tx = self._open = self._open or self._exits.enter_context(self._site.writing())
            if not self._claimed:
                submissions.claim(tx, self._sent)
            yield tx
            tx.db.flush()
            self._claimed = True
        except BaseException:
            self._open = None
            with self._exits.pop_all():  # Rolls back now, since the view may catch this.
                raise

    def commit(self, answer: str | None = None) -> None:
        if self._open and answer:
            submissions.keep_answer(self._open, self._sent, answer)
        self._open = None
        self._exits.close()


@dataclass(frozen=True, kw_only=True)
class _AttemptedSite(Site):
    attempt: _Attempt

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self.attempt.writing() as tx:
            yield tx

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        self.attempt.commit()  # Or the view would not see what it has written.
        with super().reading() as tx:
            yield tx


def _acting_once(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def answer(**arguments: object) -> Any:
        if not forms.from_page():
            return view(**arguments)
        site, before = context.site(), deepcopy(dict(session))
        try:
            with ExitStack() as exits:
                attempt = _Attempt(site, exits)
                parts = {each.name: getattr(site, each.name) for each in fields(site) if each.init}
                g.site = _AttemptedSite(**parts, attempt=attempt)
                response = make_response(view(**arguments))
                attempt.commit(response.location and _answer(response.location, before))
                return response
        except RepeatedError as repeated:
            return _again(repeated.answer)
        except Exception:
            # The commit may have failed, after the view had said "Saved" or signed somebody in.
            _change_session(**_changes(dict(session), before))
            raise
        finally:
            g.pop("site", None)

    return answer


def _sent() -> Sent:
    content = request.path, list(request.form.items(multi=True))
    return Sent(_hash(request.form[forms.NUMBER]), _hash(content))


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def _answer(location: str, before: dict[str, Any]) -> str:
    return json.dumps([location, _changes(before, dict(session))], ensure_ascii=False)


def _again(answer: str | None) -> ResponseReturnValue:
    if answer is None:
        return redirect(form_pages.address(), 303)
    location, changes = json.loads(answer)
    # A browser drops the first tap's answer, cookie and all. No other browser may get that cookie.
    if _in_the_forms_session():
        _change_session(**changes)
    return redirect(location, 303)


def _in_the_forms_session() -> bool:
    try:
        validate_csrf(request.form.get("csrf_token"))
    except ValidationError:
        return False
    return True


def _changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {
        "gone": [key for key in before if key not in after],
        "new": {key: value for key, value in after.items() if before.get(key) != value},
    }


def _change_session(gone: list[str], new: dict[str, Any]) -> None:
    for key in gone:
        session.pop(key, None)
    for key, value in new.items():
        session[key] = value
