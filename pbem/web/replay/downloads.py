"""A position as a picture, and the whole game as an animation."""

from flask import Response, redirect, render_template
from flask.typing import ResponseReturnValue

from pbem.render.pictures import gif, png, svg
from pbem.services.replay import animations
from pbem.services.replay.replays import Replay
from pbem.web import context, files, forms
from pbem.web.replay.routing import route, url


@route("/position.png")
def position_png(replay: Replay) -> ResponseReturnValue:
    turn = replay.turn(forms.field("turn"), default=replay.last)
    return _file(replay, png.draw(replay.scene(turn)), "image/png", f"-{turn.number}.png")


@route("/position.svg")
def position_svg(replay: Replay) -> ResponseReturnValue:
    turn = replay.turn(forms.field("turn"), default=replay.last)
    return _file(replay, svg.draw(replay.scene(turn)), "image/svg+xml", f"-{turn.number}.svg")


@route("/animation")
def animation(replay: Replay) -> ResponseReturnValue:
    with context.site().reading() as tx:
        standing = animations.standing(tx, replay)
    return render_template(
        "replay/animation.html",
        replay=replay,
        standing=standing,
        width=gif.WIDTH,
        most_turns=animations.MOST_TURNS,
    )


@route("/animation", "POST")
def order(replay: Replay) -> ResponseReturnValue:
    with context.site().writing() as tx:
        animations.order(tx, replay, client=context.client())
    return redirect(url("animation"), 303)


@route("/animation.gif")
def animation_gif(replay: Replay) -> ResponseReturnValue:
    with context.site().reading() as tx:
        picture = animations.drawn(tx, replay)
    if picture is None:
        return redirect(url("animation"), 303)
    return _file(replay, picture, "image/gif", ".gif")


def _file(replay: Replay, content: bytes | str, mimetype: str, ending: str) -> Response:
    name = f"{replay.source.game_id or 'import'}{ending}"
    return files.named(content, name, mimetype, inline=True)
