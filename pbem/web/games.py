"""A game's page, for players and spectators, and what a player can do with their own seat."""

from dataclasses import replace

from flask import Blueprint, Response, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.mail.addresses import Addresses
from pbem.render.pictures import png, svg
from pbem.render.pictures.scene import Scene
from pbem.services.base import user_input
from pbem.services.board import previews
from pbem.services.games import gathering, gathering_words, log, lookup, seats, views
from pbem.services.lobby import hosting, joining, rematches
from pbem.services.play import seating
from pbem.store.games import Game
from pbem.web import context, forms

blueprint = Blueprint("games", __name__, url_prefix="/games/<id:game_id>")


@blueprint.get("")
def page(game_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        game = lookup.visible(tx, game_id, context.viewer_id())
        view = views.of(game, context.viewer_id())
        hosts = game.is_hosted_by(context.viewer_id())
        share_path = hosts and game.share_token and f"/join/{game.share_token}"
        seat = lookup.seat_of(game, context.viewer_id())
        deadlines = [ask.deadline for ask in game.open_asks if ask.deadline and game.move_hours]
        scene = view.scene(views.last_move(tx, game)) if view.state else None
        following = rematches.unfinished(tx, game)
        return render_template(
            "game.html",
            game=view,
            me=view.seat_of(context.viewer_id()),
            log=log.read(tx, game),
            scene=scene and replace(scene, viewer=seat.number if seat else None),
            own_answer=seat and previews.own_answer(seat),
            own=seat and game.state and seats.view(tx, seat),
            common_title=seat and seat.title and views.of(game).title,
            deadline=min(deadlines, default=None),
            hosts=hosts,
            rematch=following and views.of(following),
            no_rematch=seat and seat.player and rematches.obstacle(tx, game, seat.player),
            guests=gathering_words.guests(game) if hosts and not game.ended_at else [],
            unanswered=len(gathering.unanswered(game)),
            is_invited=joining.is_invited(game, context.viewer_id()),
            room=gathering.room_for_guests(game),
            may_open=hosting.may_open(game),
            cost_of_leaving=seat and gathering_words.cost_of_leaving(seat),
            share_url=share_path and Addresses(tx.site.settings).page(share_path),
        )


@blueprint.get("/board.png")
def board_png(game_id: int) -> ResponseReturnValue:
    return Response(png.draw(_scene(game_id)), mimetype="image/png")


@blueprint.get("/board.svg")
def board_svg(game_id: int) -> ResponseReturnValue:
    return Response(svg.draw(_scene(game_id)), mimetype="image/svg+xml")


@blueprint.get("/move")
def move(game_id: int) -> ResponseReturnValue:
    """Leads a signed-in player to the link that their mail holds."""
    with context.site().reading() as tx:
        player = context.actor(tx)
        seat = lookup.seat_of(lookup.visible(tx, game_id, player.id), player.id)
        ask = seat and seat.open_ask
        return redirect(url_for("move.page", token=ask.token), 303) if ask else back(game_id)


@blueprint.post("/resign")
def resign(game_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = context.actor(tx)
        seating.resign(tx, lookup.locked(tx, game_id, player), player)
    flash(_("You have left the game."))
    return redirect(url_for("home.front"), 303)


@blueprint.post("/hand-over")
def hand_over(game_id: int) -> ResponseReturnValue:
    level = forms.field("level")
    with context.site().writing() as tx:
        computer = user_input.level(level) if level else None
        seating.hand_over_own(tx, seats.locked(tx, game_id, context.actor(tx)), computer)
    return back(game_id)


@blueprint.post("/rematch")
def rematch(game_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        player = context.actor(tx)
        following, said = rematches.ask(tx, lookup.visible(tx, game_id, player.id), player)
    return to_new(following, said)


def tell(*said: str) -> None:
    flash(gathering_words.masked(" ".join(said)))


def to_new(game: Game, said: list[str]) -> ResponseReturnValue:
    """A game that has started at once speaks for itself."""
    if said and game.state is None:
        tell(*said)
    return redirect(url_for("games.move", game_id=game.id), 303)


def back(game_id: int) -> ResponseReturnValue:
    return redirect(url_for("games.page", game_id=game_id), 303)


def _scene(game_id: int) -> Scene:
    with context.site().reading() as tx:
        game = lookup.started(tx, game_id, context.viewer_id())
        return views.of(game).scene(views.last_move(tx, game))
