"""Entering and leaving: with a session, or by the link in a tournament's mails.

Mails get forwarded, so that link can give up no running game.
"""

from enum import StrEnum

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.tournaments import entering, finding
from pbem.store.tournaments import Participant
from pbem.web import context, forms
from pbem.web.forms import TEXT, TEXT_OR_NONE
from pbem.web.tournaments import fields, following

blueprint = Blueprint("entering", __name__, url_prefix="/tournaments/<id:tournament_id>")
by_link = Blueprint("entry", __name__, url_prefix="/entry/<token:token>")


class _Answer(StrEnum):
    ACCEPT = "accept"
    DECLINE = "decline"
    STAY_OUT = "stay-out"


@by_link.get("")
def page(token: str) -> ResponseReturnValue:
    with context.site().reading() as tx:
        own = finding.by_token(tx, token)
        if own.player_id == context.viewer_id():
            return following.back(own.tournament_id)
        context.speak_to(own.player)
        return following.shown(tx, own.tournament, own.player, token)


@by_link.post("")
def answer_by_link(token: str) -> ResponseReturnValue:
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


@blueprint.post("/answer")
def answer(tournament_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        match forms.field("answer", forms.choice(_Answer)):
            case _Answer.ACCEPT:
                entering.enter(tx, tournament_id, context.actor(tx))
            case _Answer.DECLINE:
                entering.decline(tx, _own(tx, tournament_id))
            case _Answer.STAY_OUT:
                entering.stay_out(tx, tournament_id, context.actor(tx).id)
    return following.back(tournament_id)


@blueprint.post("/leave")
def leave(tournament_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        own = _own(tx, tournament_id)
        fields.require_sure()
        entering.leave(tx, own)
    flash(_("You take no part in this tournament any more."))
    return following.back(tournament_id)


def _own(tx: Transaction, tournament_id: int) -> Participant:
    own = finding.part_of(tx, finding.get(tx, tournament_id), context.actor(tx).id)
    if own is None:
        raise RefusedError(_("You take no part in this tournament."))
    return own
