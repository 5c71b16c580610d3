"""Every view below /operator is added here, and so is reached by operators alone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pbem.services.base.site import Transaction
from pbem.services.operating import listing, reports
from pbem.services.operating.journal import Actor
from pbem.services.operating.listing import Span
from pbem.web import context, forms

blueprint = Blueprint("operator", __name__, url_prefix="/operator")

View = Callable[..., ResponseReturnValue]


def route(path: str, method: str = "GET") -> Callable[[View], View]:
    """The check is in the view itself: a refused form has its page rendered without any hook."""

    def register(view: View) -> View:
        @wraps(view)
        def guarded(**arguments: Any) -> ResponseReturnValue:
            context.require_viewer()
            if not context.is_operator():
                abort(403)
            return view(**arguments)

        blueprint.add_url_rule(path, view_func=guarded, methods=[method])
        return view

    return register


def by() -> Actor:
    return Actor(operator_id=context.viewer_id())


def span() -> Span:
    return Span(before=forms.field("before", forms.number(0)))


def search() -> str:
    return request.args.get("q", "")


def page(tx: Transaction, name: str, **values: object) -> str:
    return render_template(
        f"operating/{name}.html",
        open_reports=reports.count(tx),
        max_search=listing.MAX_SEARCH,
        **values,
    )


def done(message: str, view: str, **arguments: Any) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(f"operator.{view}", **arguments), 303)
