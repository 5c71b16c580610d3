"""What the pages have in common on which a move is tried outside any game."""

from collections.abc import Callable

from flask import render_template
from flask.typing import ResponseReturnValue

from pbem.services.base.errors import RefusedError
from pbem.services.board.drafts import Draft
from pbem.web import errors, forms


def page(
    template: str, attempt: Callable[[str | None], Draft], **values: object
) -> ResponseReturnValue:
    """Shows the result of `?move=`, or else why it is refused, on the untouched board."""
    typed = forms.field("move")
    try:
        return render_template(template, draft=attempt(typed), typed=typed, **values)
    except RefusedError as error:
        html = render_template(template, draft=attempt(None), typed=typed, error=error, **values)
        return html, errors.status(error)
