"""Watchers give way to players.

A process runs one thread at a time, and a move lets go at each query. Beside eight busy watchers
it would wait for all of them each time. So they take turns, and none begins while a form is sent.
"""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request
from werkzeug.exceptions import HTTPException

from pbem.i18n import _
from pbem.services.base.errors import TooOftenError

WATCHERS = 12
"""A server has this many threads more than may work at once. Watchers wait in them."""

# What goes through a game's past. An upload is no move, and may take long to arrive.
_WATCHING, _UNHURRIED = ("replay", "records", "dice"), "uploads"
# In seconds. On a site where somebody is always moving, watchers get their turn all the same.
_LONGEST_WAIT = 0.25
_CROWDED = "pbem.crowded"


def install(app: Flask, at_once: int) -> None:
    app.wsgi_app = _Lanes(app, at_once)  # type: ignore[method-assign, assignment]
    app.before_request(_turn_away)


class _Lanes:
    def __init__(self, app: Flask, at_once: int) -> None:
        self._urls, self._answer = app.url_map, app.wsgi_app
        self._working = threading.Semaphore(at_once)
        self._places, self._watching = threading.Semaphore(WATCHERS), threading.Lock()
        self._changed, self._senders = threading.Condition(), 0

    def __call__(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        area, posts = self._area(environ), environ["REQUEST_METHOD"] == "POST"
        if posts and area != _UNHURRIED:
            with self._sending(), self._working:
                return self._answer(environ, respond)
        if area in _WATCHING:
            if self._places.acquire(blocking=False):
                with self._in_turn():
                    return self._answer(environ, respond)
            environ[_CROWDED] = True
        with self._working:
            return self._answer(environ, respond)

    def _area(self, environ: WSGIEnvironment) -> str:
        try:
            endpoint: str = self._urls.bind_to_environ(environ).match()[0]
        except HTTPException:
            return ""
        return endpoint.partition(".")[0]

    @contextmanager
    def _sending(self) -> Iterator[None]:
        with self._changed:
            self._senders += 1
        try:
            yield
        finally:
            with self._changed:
                self._senders -= 1
                self._changed.notify_all()

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        try:
            with self._watching:
                with self._changed:
                    self._changed.wait_for(lambda: not self._senders, _LONGEST_WAIT)
                yield
        finally:
            self._places.release()


def _turn_away() -> None:
    if request.environ.get(_CROWDED):
        raise TooOftenError(_("Many people are watching just now. Please try again in a moment."))
