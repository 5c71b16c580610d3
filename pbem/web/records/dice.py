"""The rolls of a game, and of the whole site, beside the exact odds."""

from functools import partial

from babel.numbers import format_decimal
from flask import Blueprint, render_template

from pbem import i18n
from pbem.records import odds
from pbem.services.archive import roll_counts
from pbem.services.games import lookup, views
from pbem.web import context

blueprint = Blueprint("dice", __name__)


@blueprint.get("/games/<id:game_id>/dice")
def game_dice(game_id: int) -> str:
    with context.site().reading() as tx:
        game = lookup.visible(tx, game_id, context.viewer_id())
        return _page(odds.compare(roll_counts.of_game(tx, game)), game=views.of(game))


@blueprint.get("/dice")
def site_dice() -> str:
    with context.site().reading() as tx:
        finished, fallen = roll_counts.of_site(tx)
    return _page(odds.compare(fallen), finished=finished)


def _page(dice: odds.Comparison, **more: object) -> str:
    number = partial(format_decimal, format="#,##0.#", locale=i18n.current_language())
    return render_template("records/dice.html", dice=dice, number=number, **more)
