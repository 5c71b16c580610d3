"""Reads a request's form, or the query of a GET. CSRF tokens are checked before any view runs."""

from contextlib import suppress
from enum import StrEnum
from typing import Any

from flask import abort, request
from werkzeug.exceptions import RequestEntityTooLarge
from wtforms import BooleanField, IntegerField, SelectField, SelectMultipleField, StringField
from wtforms.form import BaseForm
from wtforms.validators import NumberRange

from pbem.i18n import N_, _
from pbem.services.base.errors import RefusedError

# The hidden field with the number that a form gets each time it is shown.
NUMBER = "once"

# A field's description is what its refusal says.
NO_NUMBER = N_("“%(name)s” must be a whole number.")
_NO_CHOICE = N_("“%(name)s” must be one of the choices offered.")

TEXT, TEXT_OR_NONE = StringField(default=""), StringField()
REQUIRED = StringField(validators=[lambda _form, sent: sent.raw_data or abort(400)])
TICK = BooleanField(false_values=())
TEXTS = SelectMultipleField(validate_choice=False)
NUMBERS = SelectMultipleField(coerce=int, validate_choice=False, description=NO_NUMBER)


def from_page() -> bool:
    """Whether this request is a form of our pages, as against a program's or a link."""
    with suppress(RequestEntityTooLarge):
        return request.method == "POST" and NUMBER in request.form
    return False


def number(default: int | None = None) -> Any:
    return IntegerField("", [NumberRange(0, 10**9 - 1)], default=default, description=NO_NUMBER)


def choice(kind: type[StrEnum], default: StrEnum | None = None) -> Any:
    return SelectField(choices=list(kind), coerce=kind, default=default, description=_NO_CHOICE)


def read(**fields: Any) -> dict[str, Any]:
    form = BaseForm(fields)
    form.process(request.form if request.method == "POST" else request.args)
    if not form.validate():
        wrong = next(each for each in form if each.errors)
        raise RefusedError(_(str(wrong.description), name=wrong.name))
    return dict(form.data)


def field(name: str, kind: Any = TEXT_OR_NONE) -> Any:
    return read(**{name: kind})[name]
