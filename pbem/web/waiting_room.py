"""“Find me a game”, and the challenge on a profile."""

from dataclasses import dataclass

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.games import lookup
from pbem.services.lobby import challenges
from pbem.services.play import first_moves
from pbem.services.waiting_room import demand, entries, wishes
from pbem.services.waiting_room.wishes import Wish
from pbem.web import context, forms, games
from pbem.web.forms import TICK, number

blueprint = Blueprint("waiting_room", __name__)
blueprint.record_once(
    lambda state: state.app.jinja_env.globals.update(
        ROOM_SIZES=wishes.SIZES, ROOM_PACES=wishes.PACES.values(), USUAL_WISH=Wish()
    )
)


@dataclass(frozen=True, slots=True)
class Matched:
    """On the page of a game that the room has found for the viewer."""

    wish: Wish
    unmoved: list[int]
    """The seats that still owe their first move."""
    waits_again: bool


@blueprint.app_template_global()
def from_room(game_id: int) -> Matched | None:
    with context.site().reading() as tx:
        player = context.actor(tx)
        if not (wish := entries.seated_by(tx, game_id, player.id)):
            return None
        seats = lookup.visible(tx, game_id, player.id).people
        unmoved = [seat.number for seat in seats if first_moves.is_owed(tx, seat)]
        return Matched(wish, unmoved, entries.of(tx, player) is not None)


@blueprint.get("/waiting-room")
def page() -> ResponseReturnValue:
    with context.site().reading() as tx:
        player = context.actor(tx)
        waiting, elsewhere = entries.of(tx, player), demand.elsewhere(tx, player)
    return render_template("waiting_room.html", in_room=waiting, elsewhere=elsewhere)


@blueprint.post("/waiting-room")
def enter() -> ResponseReturnValue:
    usual = Wish()
    given = forms.read(size=number(usual.size), move_hours=number(usual.move_hours), computers=TICK)
    with context.site().writing() as tx:
        player = context.actor(tx)
        if forms.field("with_switch", TICK):  # Other forms lack the box, and must not clear it.
            player.meets_programs = forms.field("meets_programs", TICK)
        game = entries.enter(tx, player, Wish(**given))
    if game is None:
        return redirect(url_for(".page"), 303)
    flash(_("We have found you a game."))
    return games.back(game.id)


@blueprint.post("/waiting-room/leave")
def leave() -> ResponseReturnValue:
    with context.site().writing() as tx:
        has_left = entries.leave(tx, context.actor(tx))
    too_late = _("You were no longer waiting. If a game was found meanwhile, it is listed here.")
    flash(_("You have left the waiting room") + "." if has_left else too_late)
    return redirect(url_for("home.front"), 303)


@blueprint.post("/players/<id:player_id>/challenge")
def challenge(player_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        game, said = challenges.challenge(tx, context.actor(tx), player_id)
    return games.to_new(game, said)
