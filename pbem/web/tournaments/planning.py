"""Creating a tournament."""

from enum import StrEnum

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from pbem.services.tournaments import planning, wording
from pbem.services.tournaments.plans import Plan
from pbem.store.tournaments import Format
from pbem.web import context, forms, games
from pbem.web.forms import TEXT, TICK, choice, number
from pbem.web.tournaments import fields, following

blueprint = Blueprint("planning", __name__, url_prefix="/tournaments/new")

_USUAL = Plan()


class _Access(StrEnum):
    INVITATION = "invitation"
    OPEN = "open"


@blueprint.get("")
def form() -> ResponseReturnValue:
    context.require_viewer()
    return render_template(
        "tournaments/new.html", usual=_USUAL, explained=wording.EXPLAINED, limits=planning
    )


@blueprint.post("")
def create() -> ResponseReturnValue:
    context.require_viewer()
    plan, guests, day = _plan(), fields.guests(), fields.day_or_none()
    with context.site().writing() as tx:
        tournament, said = planning.create(
            tx, context.actor(tx), plan, guests, plays=forms.field("plays", TICK), starts_on=day
        )
    if said:
        games.tell(*said)
    return following.back(tournament.id)


def _plan() -> Plan:
    given = forms.read(
        title=TEXT,
        format=choice(Format, _USUAL.format),
        table_size=number(_USUAL.table_size),
        move_hours=number(_USUAL.move_hours),
        round_days=number(_USUAL.round_days),
        hints=TICK,
        programs=TICK,
    )
    is_open = forms.field("access", choice(_Access, _Access.INVITATION)) is _Access.OPEN
    return Plan(**given, open=is_open, at_once=forms.field("at_once", number(0)) or None)
