"""The link in a tournament's mails. Mails get forwarded, so it can give up no running game."""

from enum import StrEnum

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.services.tournaments import entering, finding, sides, views
from pbem.web import context, forms
from pbem.web.forms import TEXT, TEXT_OR_NONE

blueprint = Blueprint("entry", __name__, url_prefix="/entry/<token:token>")


class _Answer(StrEnum):
    ACCEPT = "accept"
    DECLINE = "decline"
    STAY_OUT = "stay-out"


@blueprint.get("")
def page(token: str) -> ResponseReturnValue:
    with context.site().reading() as tx:
        own = finding.by_token(tx, token)
        context.speak_to(own.player)
        view = views.of(tx, own.tournament)
        side = sides.of(tx, view, own.player)
        return render_template("tournaments/page.html", tournament=view, side=side, token=token)


@blueprint.post("")
def answer(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        own = finding.by_token(tx, token)
        context.speak_to(own.player)
        match forms.field("answer", forms.choice(_Answer)):
            case _Answer.ACCEPT:
                entering.accept(tx, own, **forms.read(name=TEXT_OR_NONE, time_zone=TEXT))
            case _Answer.DECLINE:
                entering.decline(tx, own)
            case _Answer.STAY_OUT:
                entering.stay_out(tx, own.tournament_id, own.player_id)
    return redirect(url_for(".page", token=token), 303)
