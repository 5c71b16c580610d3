"""The pages about people: who has signed the board, who leads, and one player's profile."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from pbem.services.archive import profiles, ratings, signatures
from pbem.services.base import paging
from pbem.services.tournaments import listing
from pbem.web import context
from pbem.web.archive import chart

blueprint = Blueprint("players", __name__)

_MOST_TOURNAMENTS = 12


@blueprint.get("/back-of-the-board")
def back() -> ResponseReturnValue:
    cursor = paging.cursor(request.args)
    with context.site().reading() as tx:
        signed, page = signatures.back(tx, context.viewer(), cursor)
    return render_template("archive/back.html", signatures=signed, page=page, cursor=cursor)


@blueprint.get("/players")
def leaderboard() -> ResponseReturnValue:
    with context.site().reading() as tx:
        return render_template(
            "archive/leaderboard.html",
            standings=profiles.leaderboard(tx, context.viewer()),
            first_points=ratings.FIRST_POINTS,
        )


@blueprint.get("/players/<id:player_id>")
def profile(player_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        portrait = profiles.portrait(tx, player_id, context.viewer())
        whole = len(portrait.history) == portrait.standing.profile.rated_games
        points = [each for _at, each in portrait.history]
        return render_template(
            "archive/profile.html",
            portrait=portrait,
            tournaments=listing.finished(tx, player_id, _MOST_TOURNAMENTS),
            chart=points and chart.plot([ratings.FIRST_POINTS, *points] if whole else points),
            first_points=ratings.FIRST_POINTS,
        )
