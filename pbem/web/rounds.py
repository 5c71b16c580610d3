"""From game to game. All of it needs a session, since a move link opens only its own game."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, flash, redirect, session, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.base.site import Transaction
from pbem.services.board import rounds
from pbem.services.board.rounds import Round
from pbem.services.games import asks, lookup, urgency
from pbem.store.games import Ask
from pbem.web import context

blueprint = Blueprint("rounds", __name__)


@blueprint.get("/m/<token:token>/next")
def onward(token: str) -> ResponseReturnValue:
    """Where a move leads. The end of a game is worth a look, and so is that of the round."""
    with context.site().reading() as tx:
        ask, so_far = asks.by_token(tx, token), _recalled()
        goes_on = context.is_viewers(ask.seat) and not (so_far.done or ask.seat.game.ended_at)
        ahead = rounds.ahead(tx, context.actor(tx), so_far) if goes_on else []
        return redirect(url_for("move.page", token=ahead[0].token if ahead else token), 303)


@blueprint.post("/games/<id:game_id>/skip")
def skip(game_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        player = context.actor(tx)
        now = rounds.after_skip(tx, player, _recalled(), lookup.visible(tx, game_id, player.id).id)
        ahead = [] if now.done else rounds.ahead(tx, player, now)
        _remember(now)
        if ahead:
            return redirect(url_for("move.page", token=ahead[0].token), 303)
    flash(_("Your round is done. What you skipped is still waiting."))
    return redirect(url_for("home.front"), 303)


def note_move(tx: Transaction, ask: Ask) -> None:
    _remember(rounds.after_move(tx, context.actor(tx), _recalled(), ask))


def before_move(tx: Transaction, ask: Ask) -> dict[str, Any] | None:
    """For the page of an open ask. Somebody with a single game is on no round."""
    if not context.is_viewers(ask.seat):
        return None
    player, so_far = context.actor(tx), _recalled()
    left = sum(each is not ask for each in rounds.ahead(tx, player, so_far))
    last = rounds.last_move(tx, player, so_far)
    if last and last.game.id == ask.seat.game_id:
        last = None
    if not (left or last):
        return None
    return {"left": left, "last": last, "time_left": urgency.time_left(ask, tx.now)}


def after_move(tx: Transaction, ask: Ask) -> dict[str, Any]:
    """For the page of a spent link, whoever's it is: the viewer's own games."""
    if context.viewer() is None:
        return {"waiting": []}
    player, so_far = context.actor(tx), _recalled()
    in_order = [*rounds.ahead(tx, player, so_far), *urgency.waiting(tx, player)]
    return {
        "waiting": list(dict.fromkeys(each.seat.game_id for each in in_order)),
        "round_done": so_far.done and so_far.last_ask == ask.id and len(so_far.played),
    }


def _recalled() -> Round:
    kept = dict(session.get("round", {}))
    idle = context.site().clock().timestamp() - kept.pop("at", 0)
    return Round(**kept) if idle < rounds.FORGOTTEN_AFTER.total_seconds() else Round()


def _remember(now: Round) -> None:
    session["round"] = asdict(now) | {"at": int(context.site().clock().timestamp())}
