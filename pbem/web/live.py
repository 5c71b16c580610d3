"""What an open page asks for to follow its game. `static/board/live.js` is the other end."""

from dataclasses import asdict

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.base.errors import RefusedError
from pbem.services.board import following
from pbem.services.games.views import GameView
from pbem.web import context

blueprint = Blueprint("live", __name__, url_prefix="/games/<id:game_id>")


@blueprint.get("/pulse")
def pulse(game_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        return {"version": following.pulse(tx, game_id, context.viewer_id())}


@blueprint.get("/film")
def film(game_id: int) -> ResponseReturnValue:
    after = request.args.get("after", type=int)
    if after is None and "after" in request.args:
        raise RefusedError(_("“after” must be the number of an entry in the game's log."))
    with context.site().reading() as tx:
        found, end = following.film(tx, game_id, context.viewer_id(), after)
    return asdict(found) | {"next": url_for(".film", game_id=game_id, after=end)}


@blueprint.app_template_global()
def live(game: GameView) -> dict[str, str]:
    """The attributes of an element that follows `game`: `<div{{ live(game) | xmlattr }}>`."""
    return {
        "data-live": url_for("live.pulse", game_id=game.id),
        "data-version": following.version(game),
    }
