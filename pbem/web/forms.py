"""Reads the form fields whose values come from a list on the page, not from typing."""

from enum import StrEnum
from typing import TypeVar

from flask import request

from pbem.i18n import _
from pbem.services.base.errors import RefusedError

Member = TypeVar("Member", bound=StrEnum)


def member(choices: type[Member], name: str, default: Member | None = None) -> Member:
    try:
        return choices(request.form.get(name, default or ""))
    except ValueError:
        raise RefusedError(_("“%(name)s” must be one of the choices offered.", name=name)) from None


def number(name: str, default: int | None = None) -> int:
    text = request.form.get(name, str(default)).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise RefusedError(_("“%(name)s” must be a whole number.", name=name))
    return int(text)
