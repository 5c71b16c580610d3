"""Which page a form is on: the nearest above the address that it is sent to, unless it says."""

from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from typing import Any, TypeVar

from flask import Response, current_app, make_response, request, url_for
from werkzeug.exceptions import HTTPException

View = TypeVar("View", bound=Callable[..., Any])
Route = tuple[str, Mapping[str, Any]]


def shown_on(endpoint: str) -> Callable[[View], View]:
    """For a view whose form is on another page, which takes no arguments."""

    def mark(view: View) -> View:
        vars(view)["shown_on"] = endpoint
        return view

    return mark


def route(path: str, method: str = "GET") -> Route | None:
    try:
        return current_app.url_map.bind("").match(path, method)
    except HTTPException:
        return None


def address() -> str:
    """Of the page with the form that is sent to this request's address."""
    endpoint, arguments = _page()
    query = request.query_string.decode(errors="replace")
    return url_for(endpoint, **arguments) + (query and f"?{query}")


def render() -> Response:
    endpoint, arguments = _page()
    return make_response(current_app.view_functions[endpoint](**arguments))


def _page() -> Route:
    sent_to = route(request.path, "POST")
    if named := sent_to and getattr(current_app.view_functions[sent_to[0]], "shown_on", None):
        return named, {}
    path = PurePosixPath(request.path)
    above = (route(str(each)) for each in (path, *path.parents))
    return next(filter(None, above), ("home.front", {}))
