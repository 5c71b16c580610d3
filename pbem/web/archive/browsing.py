"""The list of games, and the small boards in its rows."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pbem.render.pictures import thumbnail as small_board
from pbem.services.archive import finding, names, queries
from pbem.services.archive.queries import Query, Shelf
from pbem.services.base import paging
from pbem.services.base.errors import RefusedError
from pbem.services.base.paging import Cursor
from pbem.services.games import lookup, views, visibility
from pbem.web import context, errors, forms

blueprint = Blueprint("archive", __name__)

_A_WEEK = 7 * 24 * 3600


@blueprint.get("/archive")
def index() -> ResponseReturnValue:
    try:
        query, cursor = queries.parse(request.args), paging.cursor(request.args)
    except RefusedError as error:
        running = forms.field("show") == Shelf.RUNNING
        blank = Query(Shelf.RUNNING if running else Shelf.FINISHED)
        return _page(blank, entered=request.args, error=error), errors.status(error)
    if "" in request.args.values():
        # A form sends its empty fields too, which would clutter an address that is to be shared.
        return redirect(_address(query, cursor), 303)
    with context.site().reading() as tx:
        found = finding.search(tx, query, context.viewer(), cursor)
        return _page(query, entered=query.arguments(), found=found, cursor=cursor)


@blueprint.get("/games/<id:game_id>/thumbnail.svg")
def thumbnail(game_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        game = views.of(lookup.started(tx, game_id, context.viewer_id()))
    assert game.state
    end = game.state.end
    drawing = small_board.draw(game.scene([]), end.winner if end else None)
    settled = end and visibility.is_public(game.access)
    keeping = f"public, max-age={_A_WEEK}" if settled else "private, no-cache"
    response = Response(drawing, mimetype="image/svg+xml", headers={"Cache-Control": keeping})
    response.add_etag()
    return response.make_conditional(request)


def _page(query: Query, **values: object) -> str:
    return render_template(
        "archive/index.html",
        query=query,
        address=_address,
        handle=names.handle,
        most_namesakes=names.MOST_NAMESAKES,
        Shelf=Shelf,
        limits=queries,
        **values,
    )


def _address(query: Query, cursor: Cursor | None = None, **changes: Any) -> str:
    arguments: dict[str, Any] = replace(query, **changes).arguments()
    if cursor:
        arguments |= cursor.arguments()
    return url_for("archive.index", **arguments)
