"""Routes that check their input, describe themselves and refuse in JSON."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial, wraps
from typing import Any, NoReturn

from flask import request
from flask.typing import ResponseReturnValue
from flask_smorest import Blueprint
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import BadRequest, Forbidden, Unauthorized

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
        causes = " ".join(_causes(faults))
        raise RefusedError(_("The request does not fit the API. %(causes)s", causes=causes))


def _causes(faults: Any, within: str = "") -> Iterator[str]:
    for key, found in faults.items():
        name = f"{within}[{key}]" if within else key
        if isinstance(found, dict):
            yield from _causes(found, name)
        else:
            yield f"{name}: {' '.join(found)}"


def area(name: str, example: str = "{}") -> Blueprint:
    """`example` is a body, for whoever sends something that is not JSON."""
    blueprint = Blueprint(f"api_{name}", __name__, url_prefix=PREFIX)
    blueprint.ARGUMENTS_PARSER = _Parser()
    blueprint.before_request(_keep_body)
    blueprint.register_error_handler(Unauthorized, _no_key)
    blueprint.register_error_handler(Forbidden, _only_plays)
    blueprint.register_error_handler(BadRequest, partial(_no_json, example))
    return blueprint


def route(
    blueprint: Blueprint,
    rule: str,
    answer: type[Schema],
    refusals: Mapping[int, str],
    *,
    query: type[Schema] | None = None,
    body: type[Schema] | None = None,
    post: bool = False,
    needs_key: bool = False,
    arranges: bool = False,
) -> Callable[[View], None]:
    """A GET, unless it has a `body` or says `post`. Checked input reaches the view as keywords.

    With `arranges` it needs a key that may do more than play.
    """
    needs_key = needs_key or arranges
    by_key = {401: "The key is missing or not known."}
    by_key |= {403: "This key may only play."} if arranges else {}

    def register(view: View) -> None:
        for status, why in {**by_key, **refusals}.items():
            view = blueprint.alt_response(status, schema=schemas.Error, description=why)(view)
        view = blueprint.response(200, answer)(view)
        for location, schema in (("query", query), ("json", body)):
            if schema:
                view = blueprint.arguments(schema, location=location, as_kwargs=True)(view)
        security: list[dict[str, list[str]]] = [{"key": []}] if needs_key else [{}, {"key": []}]
        view = blueprint.doc(security=security, operationId=view.__name__)(view)

        @wraps(view)
        def caller_first(**arguments: object) -> object:
            # So that faults in the input are in their language.
            callers.check(needs_key=needs_key, arranges=arranges)
            return view(**arguments)

        blueprint.route(rule, methods=["POST" if body or post else "GET"])(caller_first)

    return register


def _keep_body() -> None:
    """JSON that is labelled as a form would be used up by whoever first looks for form fields."""
    request.get_data()


def _no_key(_error: Unauthorized) -> ResponseReturnValue:
    if callers.key_given():
        text = _("This key is not known. It may have been revoked.")
    else:
        text = _("This needs a key: send the header “Authorization: Bearer” with your key.")
    return {"error": text}, 401, {"WWW-Authenticate": "Bearer"}


def _only_plays(_error: Forbidden) -> ResponseReturnValue:
    text = _("This key may only play. In Settings, create one that may also arrange games.")
    return {"error": text}, 403


def _no_json(example: str, _error: BadRequest) -> ResponseReturnValue:
    return {"error": _("The body must be JSON, like %(example)s.", example=example)}, 400
