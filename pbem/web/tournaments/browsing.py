"""The lists of tournaments."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from pbem.services.tournaments import listing
from pbem.services.tournaments.listing import Shelf
from pbem.web import context, forms

blueprint = Blueprint("tournaments", __name__)

_GLIMPSE, _PAGE = 5, 20


@blueprint.get("/tournaments")
def index() -> ResponseReturnValue:
    if "show" in request.args:
        return _shelf(forms.field("show", forms.choice(Shelf)))
    viewer_id = context.viewer_id()
    with context.site().reading() as tx:
        return render_template(
            "tournaments/index.html",
            mine=listing.current(tx, viewer_id) if viewer_id else [],
            shelves={
                shelf: listing.page(tx, shelf, before=None, limit=_GLIMPSE)
                for shelf in (Shelf.OPEN, Shelf.RUNNING)
            },
        )


@blueprint.get("/archive/tournaments")
def finished() -> ResponseReturnValue:
    return _shelf(Shelf.FINISHED)


def _shelf(shelf: Shelf) -> str:
    before = forms.field("before", forms.number(0))
    with context.site().reading() as tx:
        found, following = listing.page(tx, shelf, before=before, limit=_PAGE)
        return render_template(
            "tournaments/finished.html" if shelf is Shelf.FINISHED else "tournaments/shelf.html",
            shelf=shelf,
            found=found,
            following=following,
        )
