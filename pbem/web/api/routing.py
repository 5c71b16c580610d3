"""Routes that check their input, describe themselves and refuse in JSON."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, NoReturn

from flask.typing import ResponseReturnValue
from flask_smorest import Blueprint
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import BadRequest, Unauthorized

from pbem.i18n import _
from pbem.services.base.errors import RefusedError
from pbem.web.api import callers, schemas

PREFIX = "/api/v1"

View = Callable[..., object]


class _Parser(FlaskParser):
    def load_json(self, req: Any, schema: Schema) -> Any:
        try:
            body = req.get_json(force=True)  # `curl -d` labels its JSON as a form.
        except RecursionError:
            raise BadRequest from None
        if not isinstance(body, dict):
            raise BadRequest
        return body

    def handle_error(self, error: ValidationError, *_args: Any, **_kwargs: Any) -> NoReturn:
        [faults] = error.messages_dict.values()
        causes = " ".join(f"{name}: {' '.join(texts)}" for name, texts in dict(faults).items())
        raise RefusedError(_("The request does not fit the API. %(causes)s", causes=causes))


def area(name: str) -> Blueprint:
    blueprint = Blueprint(f"api_{name}", __name__, url_prefix=PREFIX)
    blueprint.ARGUMENTS_PARSER = _Parser()
    blueprint.register_error_handler(Unauthorized, _no_key)
    blueprint.register_error_handler(BadRequest, _no_json)
    return blueprint


def route(
    blueprint: Blueprint,
    rule: str,
    answer: type[Schema],
    refusals: Mapping[int, str],
    *,
    query: type[Schema] | None = None,
    body: type[Schema] | None = None,
    needs_key: bool = False,
) -> Callable[[View], None]:
    """A POST if it has a `body`, or else a GET. Checked input reaches the view as keywords."""

    def register(view: View) -> None:
        for status, why in {401: "The key is missing or not known.", **refusals}.items():
            view = blueprint.alt_response(status, schema=schemas.Error, description=why)(view)
        view = blueprint.response(200, answer)(view)
        for location, schema in (("query", query), ("json", body)):
            if schema:
                view = blueprint.arguments(schema, location=location, as_kwargs=True)(view)
        security: list[dict[str, list[str]]] = [{"key": []}] if needs_key else [{}, {"key": []}]
        view = blueprint.doc(security=security, operationId=view.__name__)(view)

        @wraps(view)
        def caller_first(**arguments: object) -> object:
            callers.check(needs_key=needs_key)  # So that faults in the input are in their language.
            return view(**arguments)

        blueprint.route(rule, methods=["POST" if body else "GET"])(caller_first)

    return register


def _no_key(_error: Unauthorized) -> ResponseReturnValue:
    if callers.key_given():
        text = _("This key is not known. It may have been revoked.")
    else:
        text = _("This needs a key: send the header “Authorization: Bearer” with your key.")
    return {"error": text}, 401, {"WWW-Authenticate": "Bearer"}


def _no_json(_error: BadRequest) -> ResponseReturnValue:
    return {"error": _("The body must be JSON, like %(example)s.", example='{"move": "pass"}')}, 400
