"""The JSON API, version 1."""

from flask import Blueprint, Flask
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect

from pbem.engine import position_json
from pbem.services import games, views
from pbem.web import context

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


def install(app: Flask, csrf: CSRFProtect) -> None:
    app.register_blueprint(csrf.exempt(blueprint))


@blueprint.get("/games/<id:game_id>")
def game(game_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        view = views.of(games.visible(tx, game_id, context.viewer_id()))
    state = view.state
    return {
        "id": view.id,
        "title": view.title,
        "rule_set": view.rule_set,
        "names": [seat.name for seat in view.seats],
        "phase": view.phase,
        "decision": state.decision if state else 0,
        "waiting_for": state.waiting_for if state else [],
        "clearing": state.clearing.place if state and state.clearing else None,
        "position": position_json.dump(state.position) if state else None,
        "winner": state.end.winner if state and state.end else None,
        "commitment": view.commitment,
        "seed": view.seed,
    }
