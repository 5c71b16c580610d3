"""Turns refusals and HTTP errors into a page that helps, or into JSON for programs."""

import logging
from contextlib import suppress

from flask import Flask, current_app, g, make_response, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from pbem.i18n import N_, _
from pbem.services.base.errors import (
    AlreadyDecidedError,
    NotFoundError,
    RefusedError,
    TooOftenError,
)
from pbem.services.games import lookup
from pbem.web import context, form_pages, forms, once

logger = logging.getLogger(__name__)

_STATUS: dict[type[RefusedError], int] = {
    NotFoundError: 404,
    AlreadyDecidedError: 409,
    TooOftenError: 429,
}
_EXPLANATIONS = {
    400: N_("The request was incomplete. Please go back, reload the page and try again."),
    403: N_("This page is only for those who run the site."),
    404: N_("There is no page at this address. If it came by mail, was it copied whole?"),
    405: N_("This address cannot be used that way."),
    413: N_("That is too much text: a form may send %(limit)s KB at most."),
    429: N_("That was too many requests in a short time. Please wait a minute."),
    500: N_("Something broke on our side. It has been logged; please try again."),
}


def install(app: Flask) -> None:
    app.register_error_handler(RefusedError, _refused)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(OperationalError, _database_away)
    # Flask's own line would name the path, and paths hold tokens.
    app.log_exception = lambda exc_info: logger.error(  # type: ignore[method-assign]
        "%s %s failed.", request.method, request.endpoint, exc_info=exc_info
    )


def status(error: RefusedError) -> int:
    return next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 422)


def _refused(error: RefusedError) -> ResponseReturnValue:
    if request.method == "POST":
        return _on_the_forms_page(str(error), status(error))
    # Whether the game is private or missing, so that the answer does not tell which.
    if isinstance(error, NotFoundError) and _is_page_of_a_hidden_game():
        if context.viewer() is None:
            return redirect(context.sign_in_url(private=1), 303)
        return render_template("sign_in.html", then=request.path, error=error), 404
    return _answer(str(error), status(error))


def _is_page_of_a_hidden_game() -> bool:
    game_id = (request.view_args or {}).get("game_id")
    in_browser = "text/html" in request.accept_mimetypes.values()
    if game_id is None or "." in request.path or not in_browser:
        return False
    with context.site().reading() as tx, suppress(NotFoundError):
        lookup.visible(tx, game_id, context.viewer_id())
        return False
    return True


def _on_the_forms_page(message: str, code: int) -> ResponseReturnValue:
    """`refilling` puts the message in."""
    if _wants_json():
        return _answer(message, code)
    g.refusal = message
    try:
        page = form_pages.render()
    except NotFoundError as hidden:
        return _answer(str(hidden), 404)
    except (RefusedError, HTTPException):
        return _answer(message, code)
    return _answer(message, code) if page.location else (page, code)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    # A restored tab asks for the address that its form was sent to.
    if code == 405 and request.method == "GET" and not _wants_json():
        return redirect(form_pages.address(), 303)
    limit = current_app.config["MAX_CONTENT_LENGTH"] // 1024
    text = _(_EXPLANATIONS.get(code, _EXPLANATIONS[400]), limit=limit)
    response = make_response(_answer(text, code))
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(error.valid_methods or ())
    if code == 429:
        response.headers["Retry-After"] = "60"  # Each of the throttle's limits is for a minute.
    return response


def _stale_form(_error: CSRFError) -> ResponseReturnValue:
    if earlier := once.earlier_answer():
        return earlier
    # Another site's request has no cookie, and a page with a form would set a new one.
    if forms.from_page() and session:
        return _on_the_forms_page(_("This form was out of date. Please send it again."), 400)
    return _answer(_("This form is out of date, or cookies are off. Reload it and try again."), 400)


def _database_away(error: OperationalError) -> ResponseReturnValue:
    logger.error("%s %s failed.", request.method, request.endpoint, exc_info=error)
    return _answer(_("The database cannot be reached or is full. Please try again later."), 503)


def _wants_json() -> bool:
    return request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json"


def _answer(message: str, code: int) -> ResponseReturnValue:
    if _wants_json():
        return {"error": message}, code
    return render_template("error.html", message=message, code=code), code
