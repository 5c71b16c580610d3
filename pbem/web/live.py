"""What an open page asks for to follow its game. `static/board/live.js` is the other end."""

from dataclasses import asdict

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from wtforms import IntegerField

from pbem.i18n import N_
from pbem.services.board import following
from pbem.services.games.views import GameView
from pbem.web import context, forms

blueprint = Blueprint("live", __name__, url_prefix="/games/<id:game_id>")

_ENTRY = IntegerField(description=N_("“after” must be the number of an entry in the game's log."))
_SEAT = IntegerField(description=forms.NO_NUMBER)


@blueprint.get("/pulse")
def pulse(game_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        return {"version": following.pulse(tx, game_id, context.viewer_id())}


@blueprint.get("/film")
def playback(game_id: int) -> ResponseReturnValue:
    after, seat = forms.read(after=_ENTRY, seat=_SEAT).values()
    with context.site().reading() as tx:
        found, end = following.playback_after(tx, game_id, context.viewer_id(), after, seat)
    return asdict(found) | {"next": url_for(".playback", game_id=game_id, after=end, seat=seat)}


@blueprint.app_template_global()
def live(game: GameView) -> dict[str, str]:
    """The attributes of an element that follows `game`: `<div{{ live(game) | xmlattr }}>`."""
    return {
        "data-live": url_for("live.pulse", game_id=game.id),
        "data-version": following.version(game),
    }
