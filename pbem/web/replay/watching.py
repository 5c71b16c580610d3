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
from pbem.services.replay.timeline import Turn
from pbem.web import board, context, forms, practice
from pbem.web.replay.routing import route, url


@route("")
def game(replay: Replay) -> ResponseReturnValue:
    # A link to the whole game has its last position as the preview, not an empty board.
    previewed = replay.turn(forms.field("turn"), default=replay.last)
    turn = replay.turn(forms.field("turn"))
    chapter = next(each for each in replay.chapters if turn.number in each)
    told = list(replay.turns.between(chapter[0], chapter[-1]))
    return render_template(
        "replay/page.html",
        chapter=chapter,
        told=told,
        race=highlights.of(replay),
        previewed=previewed,
        absolute=Addresses(context.site().settings).page,
        **_shown(_with_talk(replay, told), turn),
    )


@route("/step")
def step(replay: Replay) -> ResponseReturnValue:
    """What `static/replay/player.js` needs to show a turn."""
    turn = replay.turn(forms.field("turn"))
    html = render_template("replay/turn.html", **_shown(_with_talk(replay, [turn]), turn))
    return {"html": html, "playback": asdict(replay.playback(turn))}


@route("/try")
def attempt(replay: Replay) -> ResponseReturnValue:
    """The page, and for its script the draft after each step."""
    turn = replay.turn(forms.field("turn"), default=1)
    tried = partial(reviews.attempt, replay, turn)
    if request.accept_mimetypes.best == "application/json":
        return board.answer(tried(forms.field("move")))
    try:
        return practice.page("replay/try.html", tried, **_shown(replay, turn))
    except StillRunningError as error:
        flash(str(error))
        return redirect(url("game", turn=turn.number), 303)


def _with_talk(replay: Replay, turns: list[Turn]) -> Replay:
    with context.site().reading() as tx:
        return replays.with_talk(tx, replay, turns)


def _shown(replay: Replay, turn: Turn) -> dict[str, Any]:
    miss = reviews.missed(replay, turn)
    return {"replay": replay, "turn": turn, "miss": miss, "label": replays.label}
