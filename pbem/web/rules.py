"""The illustrated rules."""

from flask import Blueprint, Response, abort, render_template
from flask.typing import ResponseReturnValue

from pbem.engine import dice
from pbem.engine.board import PLACES, RULE_SET
from pbem.engine.stones import STONE_OF_PLACE, STONES
from pbem.render.pictures import illustrations, svg

blueprint = Blueprint("rules", __name__, url_prefix="/rules")


@blueprint.get("")
def page() -> ResponseReturnValue:
    doubles = [double for roll in dice.ROLLS if (double := dice.as_double(roll))]
    moves = [roll for roll in dice.ROLLS if not dice.as_double(roll)]
    place = PLACES[0]  # The odds are the same for all.
    return render_template(
        "rules.html",
        faces=dice.FACES,
        shown=sum(place in roll for roll in moves) / len(moves),
        brought=sum(double.place == place for double in doubles) / len(dice.ROLLS),
        homes={stone: [p for p in PLACES if STONE_OF_PLACE[p] is stone] for stone in STONES},
        illustrations=illustrations.by_name(),
        rule_set=RULE_SET,
    )


@blueprint.get("/<name>.svg")
def illustration(name: str) -> ResponseReturnValue:
    drawn = svg.document("illustration", name, illustrations.by_name().get(name) or abort(404))
    keeping = {"Cache-Control": "max-age=86400", "Vary": "Accept-Language, Cookie"}
    return Response(drawn, mimetype="image/svg+xml", headers=keeping)
