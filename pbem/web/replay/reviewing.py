"""Asking for a review, trying other moves, and trying a mistake again."""

from functools import partial
from typing import Any

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.games import lookup
from pbem.services.replay.replays import Replay
from pbem.services.replay.timeline import Turn
from pbem.services.review import attempts, orders
from pbem.services.review.attempts import StillRunningError
from pbem.services.review.telling import Told
from pbem.web import board, context, forms, practice
from pbem.web.replay.routing import blueprint, route, url
from pbem.web.replay.watching import shown


@route("/review", "POST")
def order_review(replay: Replay) -> ResponseReturnValue:
    with context.site().writing() as tx:
        orders.order(tx, replay, client=context.client())
    return redirect(url("game", turn=replay.last, _anchor="review"), 303)


@blueprint.get("/games/<id:game_id>/replay/turn/<id:number>")
def mailed_turn(game_id: int, number: int) -> ResponseReturnValue:
    """A path survives the sign-in that a private game asks for, and a query does not."""
    with context.site().reading() as tx:
        lookup.visible(tx, game_id, context.viewer_id())
    return redirect(url_for(".game", game_id=game_id, turn=number, _anchor="turn"))


@route("/try")
def attempt(replay: Replay) -> ResponseReturnValue:
    turn = replay.turn(forms.field("turn"), default=1)
    try:
        return _board("replay/try.html", replay, turn, shown(replay, turn))
    except StillRunningError as error:
        if _for_script():
            raise
        flash(str(error))
        return redirect(url("game", turn=turn.number), 303)


@route("/mistake")
def mistake(replay: Replay) -> ResponseReturnValue:
    turn = replay.turn(forms.field("turn"), default=1)
    values = shown(replay, turn)
    review: Told | None = values["review"]
    puzzles = review.tallies()[turn.seat].puzzles if review else ()
    if turn.number not in puzzles:
        # A newer judge may have reviewed the game since the link was made.
        flash(_("No review has found a mistake in turn %(turn)s.", turn=turn.number))
        return redirect(url("game", turn=turn.number), 303)
    return _board("replay/mistake.html", replay, turn, values | {"puzzles": puzzles})


def _board(
    template: str, replay: Replay, turn: Turn, values: dict[str, Any]
) -> ResponseReturnValue:
    """The page, and for its script the draft after each step."""
    review: Told | None = values["review"]
    tried = partial(attempts.attempt, replay, turn, review.played(turn) if review else None)
    if _for_script():
        return board.answer(tried(forms.field("move")))
    return practice.page(template, tried, **values)


def _for_script() -> bool:
    return request.accept_mimetypes.best == "application/json"
