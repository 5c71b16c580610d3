"""Coming to a table: by a mailed invitation, by the shared link, or from the lobby."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.services.games import invitees, lookup, views, visibility
from pbem.services.lobby import joining
from pbem.web import context, forms
from pbem.web.forms import REQUIRED, TEXT, TEXT_OR_NONE
from pbem.web.games import back

blueprint = Blueprint("joining", __name__)


@blueprint.get("/invitation/<token:token>")
def invitation(token: str) -> ResponseReturnValue:
    with context.site().reading() as tx:
        found = invitees.by_token(tx, token)
        context.speak_to(found.player)
        return render_template(
            "invitation.html",
            invitation=found,
            game=views.of(found.game),
            host=(found.game.host or found.inviter).name,
            may_see=visibility.may_see(found.game, context.viewer_id()),
        )


@blueprint.post("/invitation/<token:token>")
def answer_invitation(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        found = invitees.by_token(tx, token)
        context.speak_to(found.player)
        if forms.field("answer", REQUIRED) == "accept":
            joining.accept(tx, found, **forms.read(name=TEXT_OR_NONE, time_zone=TEXT))
        else:
            joining.decline(tx, found)
        is_own = found.player_id == context.viewer_id()
        seated = is_own and lookup.seat_of(found.game, found.player_id)
    return back(seated.game_id) if seated else redirect(url_for(".invitation", token=token), 303)


@blueprint.get("/join/<token:token>")
def shared(token: str) -> ResponseReturnValue:
    with context.site().reading() as tx:
        game = views.of(lookup.by_share_token(tx, token))
    return (
        back(game.id)
        if game.seat_of(context.viewer_id())
        else render_template("join.html", game=game)
    )


@blueprint.post("/join/<token:token>")
def join_shared(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        game = joining.join_shared(tx, token, context.actor(tx))
    return back(game.id)


@blueprint.post("/games/<id:game_id>/join")
def join_open(game_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        joining.join_open(tx, game_id, context.actor(tx))
    return back(game_id)
