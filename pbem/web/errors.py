"""Turns refusals and HTTP errors into a page that helps, or into JSON for programs."""

import logging
from collections.abc import Callable
from functools import wraps

from flask import Flask, current_app, make_response, render_template, request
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

logger = logging.getLogger(__name__)

View = Callable[..., ResponseReturnValue]

_STATUS: dict[type[RefusedError], int] = {
    NotFoundError: 404,
    AlreadyDecidedError: 409,
    TooOftenError: 429,
}
_EXPLANATIONS = {
    400: N_("The request was incomplete. Please go back, reload the page and try again."),
    404: N_("There is no page at this address. If it came by mail, was it copied whole?"),
    405: N_("This address cannot be used that way."),
    413: N_("That is too much text: a form may send %(limit)s KB at most."),
    429: N_("That was too many requests in a short time. Please wait a minute."),
    500: N_("Something broke on our side. It has been logged; please try again."),
}


def install(app: Flask) -> None:
    app.register_error_handler(RefusedError, lambda error: _answer(str(error), status(error)))
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(OperationalError, _database_away)
    # Flask's own line would name the path, and paths hold tokens.
    app.log_exception = lambda exc_info: logger.error(  # type: ignore[method-assign]
        "%s %s failed.", request.method, request.endpoint, exc_info=exc_info
    )


def shown_on(page: View) -> Callable[[View], View]:
    """A view's refusal is shown on `page`, which is given the same arguments and the `error`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def answer(**arguments: object) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except RefusedError as error:
                return make_response(page(**arguments, error=error), status(error))

        return answer

    return decorate


def status(error: RefusedError) -> int:
    return next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 422)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    limit = current_app.config["MAX_CONTENT_LENGTH"] // 1024
    text = _(_EXPLANATIONS.get(code, _EXPLANATIONS[400]), limit=limit)
    response = make_response(_answer(text, code))
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(error.valid_methods or ())
    if code == 429:
        response.headers["Retry-After"] = "60"  # Each of the throttle's limits is for a minute.
    return response


def _stale_form(_error: CSRFError) -> ResponseReturnValue:
    return _answer(_("This form is out of date, or cookies are off. Reload it and try again."), 400)


def _database_away(error: OperationalError) -> ResponseReturnValue:
    logger.error("%s %s failed.", request.method, request.endpoint, exc_info=error)
    return _answer(_("The database cannot be reached or is full. Please try again later."), 503)


def _answer(message: str, code: int) -> ResponseReturnValue:
    if request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json":
        return {"error": message}, code
    return render_template("error.html", message=message, code=code), code
