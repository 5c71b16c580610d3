"""Going through a game, and trying other moves in it."""

from dataclasses import asdict
from functools import partial
from typing import Any

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from pbem.mail.addresses import Addresses
from pbem.services.replay import highlights, replays, reviews
from pbem.services.replay.replays import Replay
from pbem.services.replay.reviews import StillRunningError
from pbem.web import board, context, forms, practice
from pbem.web.replay.routing import route, url


@route("")
def game(replay: Replay) -> ResponseReturnValue:
    # A link to the whole game has its last position as the preview, not an empty board.
    previewed = replay.turn(forms.field("turn"), default=replay.last)
    return render_template(
        "replay/page.html",
        race=highlights.of(replay),
        previewed=previewed,
        absolute=Addresses(context.site().settings).page,
        **_shown(replay),
    )


@route("/step")
def step(replay: Replay) -> ResponseReturnValue:
    """What `static/replay/player.js` needs to show a turn."""
    shown = _shown(replay)
    html = render_template("replay/turn.html", **shown)
    return {"html": html, "playback": asdict(replay.playback(shown["turn"]))}


@route("/try")
def attempt(replay: Replay) -> ResponseReturnValue:
    """The page, and for its script the draft after each step."""
    shown = _shown(replay, default=1)
    tried = partial(reviews.attempt, replay, shown["turn"])
    if request.accept_mimetypes.best == "application/json":
        return board.answer(tried(forms.field("move")))
    try:
        return practice.page("replay/try.html", tried, **shown)
    except StillRunningError as error:
        flash(str(error))
        return redirect(url("game", turn=shown["turn"].number), 303)


def _shown(replay: Replay, default: int = 0) -> dict[str, Any]:
    turn = replay.turn(forms.field("turn"), default)
    miss = reviews.missed(replay, turn)
    return {"replay": replay, "turn": turn, "miss": miss, "label": replays.label}
