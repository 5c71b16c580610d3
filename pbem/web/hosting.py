"""Creating a game, and the host's controls."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from itertools import zip_longest

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import gathering_words
from pbem.services.lobby import hosting, invitations
from pbem.services.play import seating
from pbem.store.games import Absence, Access, Game
from pbem.web import context, forms, games
from pbem.web.forms import TEXT, TEXTS, TICK, choice, number

blueprint = Blueprint("hosting", __name__, url_prefix="/games")


class _YesNo(StrEnum):
    YES = "yes"
    NO = "no"


@blueprint.get("/new")
def form() -> ResponseReturnValue:
    context.require_viewer()
    return render_template("new_game.html")


@blueprint.post("/new")
def create() -> ResponseReturnValue:
    with context.site().writing() as tx:
        game, said = hosting.create(tx, context.actor(tx), _options(), _guests())
    return games.to_new(game, said)


@blueprint.post("/<id:game_id>/invite")
def invite(game_id: int) -> ResponseReturnValue:
    with _hosted(game_id) as (tx, game):
        guests = _guests()
        if not guests:
            raise RefusedError(_("Please name somebody to invite."))
        said = invitations.invite(tx, game, context.actor(tx), guests)
    games.tell(*said)
    return games.back(game_id)


@blueprint.post("/<id:game_id>/withdraw/<id:invitation_id>")
def withdraw(game_id: int, invitation_id: int) -> ResponseReturnValue:
    with _hosted(game_id) as (tx, game):
        said = invitations.withdraw(tx, game, invitation_id)
    games.tell(said)
    return games.back(game_id)


@blueprint.post("/<id:game_id>/start")
def start(game_id: int) -> ResponseReturnValue:
    with _hosted(game_id) as (tx, game):
        seating.start(tx, game)
    return games.back(game_id)


@blueprint.post("/<id:game_id>/access")
def access(game_id: int) -> ResponseReturnValue:
    with _hosted(game_id) as (_tx, game):
        hosting.set_access(game, forms.field("access", choice(Access)))
    flash(_("Saved."))
    return games.back(game_id)


@blueprint.post("/<id:game_id>/latecomers")
def latecomers(game_id: int) -> ResponseReturnValue:
    allowed = forms.field("on", TICK)
    with _hosted(game_id) as (tx, game):
        hosting.set_latecomers(tx, game, allowed=allowed)
    flash(gathering_words.latecomers(allowed))
    return games.back(game_id)


@blueprint.post("/<id:game_id>/share")
def share(game_id: int) -> ResponseReturnValue:
    with _hosted(game_id) as (_tx, game):
        hosting.share(game, **forms.read(on=TICK))
    return games.back(game_id)


@contextmanager
def _hosted(game_id: int) -> Iterator[tuple[Transaction, Game]]:
    with context.site().writing() as tx:
        yield tx, hosting.hosted(tx, game_id, context.actor(tx))


def _options() -> hosting.Options:
    usual = hosting.Options()
    given = forms.read(title=TEXT, hints=TICK, weekends_off=TICK)
    given |= forms.read(access=choice(Access, usual.access), absence=choice(Absence, usual.absence))
    hours = forms.field("move_hours", number(usual.move_hours))
    late = forms.field("latecomers", choice(_YesNo, _YesNo.YES if usual.latecomers else _YesNo.NO))
    return hosting.Options(**given, move_hours=hours or None, latecomers=late is _YesNo.YES)


def _guests() -> list[invitations.Guest]:
    computers = [user_input.level(level) for level in forms.field("computer", TEXTS) if level]
    rows = zip_longest(*forms.read(guests=TEXTS, guest_names=TEXTS).values(), fillvalue="")
    return [*(guest for row in rows for guest in user_input.named_guests(*row)), *computers]
