"""Going through a game."""

from dataclasses import asdict
from typing import Any

from flask import render_template
from flask.typing import ResponseReturnValue

from pbem.mail.addresses import Addresses
from pbem.services.replay import highlights, replays
from pbem.services.replay.replays import Replay
from pbem.services.replay.timeline import Turn
from pbem.services.review import orders
from pbem.services.review.orders import Standing
from pbem.services.review.telling import Told
from pbem.web import context, forms
from pbem.web.replay.routing import route


@route("")
def game(replay: Replay) -> ResponseReturnValue:
    # A link to the whole game has its last position as the preview, not an empty board.
    previewed = replay.turn(forms.field("turn"), default=replay.last)
    turn = replay.turn(forms.field("turn"))
    chapter = next(each for each in replay.chapters if turn.number in each)
    told = list(replay.turns.between(chapter[0], chapter[-1]))
    values = shown(_with_talk(replay, told), turn)
    return render_template(
        "replay/page.html",
        chapter=chapter,
        told=told,
        race=highlights.of(replay),
        previewed=previewed,
        absolute=Addresses(context.site().settings).page,
        graph=values["review"] and values["review"].graph(),
        **values,
    )


@route("/step")
def step(replay: Replay) -> ResponseReturnValue:
    """What `static/replay/player.js` needs to show a turn."""
    turn = replay.turn(forms.field("turn"))
    html = render_template("replay/turn.html", **shown(_with_talk(replay, [turn]), turn))
    return {"html": html, "playback": asdict(replay.playback(turn))}


def _with_talk(replay: Replay, turns: list[Turn]) -> Replay:
    with context.site().reading() as tx:
        return replays.with_talk(tx, replay, turns)


def shown(replay: Replay, turn: Turn) -> dict[str, Any]:
    standing, review = Standing(), None
    if replay.over:
        with context.site().reading() as tx:
            standing = orders.standing(tx, replay.source)
        review = Told(replay, standing.findings, replay.reader) if standing.findings else None
    known = {"replay": replay, "turn": turn, "label": replays.label}
    return known | {"standing": standing, "review": review}
