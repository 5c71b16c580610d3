"""The front page, the lobby and the health check."""

import logging

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError

from pbem.services.games import lookup, summaries, views
from pbem.services.operating import health
from pbem.services.tournaments import listing
from pbem.services.waiting_room import entries
from pbem.store.database import cause
from pbem.web import context

logger = logging.getLogger(__name__)

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def front() -> ResponseReturnValue:
    if context.viewer() is None:
        return render_template("front.html")
    with context.site().reading() as tx:
        player = context.actor(tx)
        invitations = [
            (views.of(each.game), each.inviter.name, each.token)
            for each in lookup.invitations(tx, player)
        ]
        overview, waiting = lookup.overview(tx, player), entries.of(tx, player)
        to_move = summaries.of_waiting(tx, player)
        tournaments = listing.current(tx, player.id)
    return render_template(
        "my_games.html",
        overview=overview,
        to_move=to_move,
        invitations=invitations,
        in_room=waiting,
        tournaments=tournaments,
    )


@blueprint.get("/lobby")
def lobby() -> ResponseReturnValue:
    with context.site().reading() as tx:
        return render_template("lobby.html", games=lookup.lobby(tx))


@blueprint.get("/colours.css")
def colours() -> ResponseReturnValue:
    """From the renderer's palette, so that pages and pictures cannot drift apart."""
    headers = {"Content-Type": "text/css; charset=utf-8", "Cache-Control": "max-age=3600"}
    return render_template("colours.css"), headers


@blueprint.get("/healthz")
def healthz() -> ResponseReturnValue:
    try:
        health.try_writing(context.site())
    except DBAPIError as error:
        logger.error("The database cannot be written (%s).", cause(error))
        return {"status": "the database cannot be written"}, 503
    return {"status": "ok"}
