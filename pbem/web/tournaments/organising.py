"""The organiser's controls: a page for the tournament, one for a player, and one for a result."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.mail.addresses import Addresses
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.tournaments import (
    days,
    finding,
    inviting,
    meetings,
    organising,
    oversight,
    roster,
    views,
)
from pbem.store.tournaments import Status, Tournament
from pbem.web import context, forms, games
from pbem.web.forms import NUMBERS, TEXT
from pbem.web.tournaments import fields, following

blueprint = Blueprint("organising", __name__, url_prefix="/tournaments/<id:tournament_id>/organise")


@blueprint.get("")
def page(tournament_id: int) -> ResponseReturnValue:
    with _shown(tournament_id) as (tx, tournament):
        path = url_for("tournament.page", tournament_id=tournament_id)
        return _render(
            tx,
            tournament,
            "organise",
            roster=roster.by_state(tx, tournament),
            address=Addresses(tx.site.settings).page(path),
            day_of=lambda moment: days.day_of(tournament, moment),
        )


@blueprint.post("/invite")
def invite(tournament_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        if not (guests := fields.guests()):
            raise RefusedError(_("Please name somebody to invite."))
        games.tell(*inviting.invite(tx, tournament, guests))
    return _back(tournament_id)


@blueprint.post("/start")
def start(tournament_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        fields.require_sure()
        organising.start_now(tx, tournament)
    return following.back(tournament_id)


@blueprint.post("/move-start")
def move_start(tournament_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        organising.move_start(tx, tournament, fields.day())
    return _back(tournament_id, _("The start is moved."))


@blueprint.post("/call-off")
def call_off(tournament_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        fields.require_sure()
        organising.call_off(tx, tournament)
    return following.back(tournament_id)


@blueprint.post("/extend")
def extend(tournament_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        fields.require_sure()
        organising.extend(tx, tournament, fields.day())
    return _back(tournament_id, _("The round is extended, and the players are told."))


@blueprint.post("/write")
def write(tournament_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        fields.require_sure()
        organising.write_to_all(tx, tournament, forms.field("text", TEXT))
    return _back(tournament_id, _("Your message is on its way."))


@blueprint.get("/players/<id:participant_id>")
def player(tournament_id: int, participant_id: int) -> ResponseReturnValue:
    with _shown(tournament_id) as (tx, tournament):
        participant = oversight.participant(tx, tournament, participant_id)
        return _render(
            tx,
            tournament,
            "organise_player",
            participant=participant,
            member=roster.member(participant),
            meetings=meetings.so_far(tx, tournament, [participant_id]),
        )


@blueprint.post("/players/<id:participant_id>/remove")
def remove(tournament_id: int, participant_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        participant = oversight.participant(tx, tournament, participant_id)
        if tournament.round and participant.status is Status.PLAYING:
            fields.require_sure()
        organising.remove(tx, tournament, participant_id)
    return _back(tournament_id, _("The list is changed."))


@blueprint.post("/players/<id:participant_id>/readmit")
def readmit(tournament_id: int, participant_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        organising.readmit(tx, tournament, participant_id)
    return _back(tournament_id, _("They are back in."))


@blueprint.post("/players/<id:participant_id>/offer")
def offer_place(tournament_id: int, participant_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        fields.require_sure()
        heir = user_input.contact(forms.field("guests", TEXT))
        organising.replace(tx, tournament, participant_id, heir)
    return _back(tournament_id, _("The invitation is on its way."))


@blueprint.post("/players/<id:participant_id>/computer")
def seat_computer(tournament_id: int, participant_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        fields.require_sure()
        level = user_input.level(forms.field("level", TEXT))
        organising.replace(tx, tournament, participant_id, level)
    return _back(tournament_id, _("The computer has taken the place."))


@blueprint.get("/results/<id:pairing_id>")
def result(tournament_id: int, pairing_id: int) -> ResponseReturnValue:
    with _shown(tournament_id) as (tx, tournament):
        (meeting,) = meetings.of(tx, [oversight.settled_pairing(tx, tournament, pairing_id)])
        return _render(tx, tournament, "organise_result", meeting=meeting)


@blueprint.post("/results/<id:pairing_id>")
def correct(tournament_id: int, pairing_id: int) -> ResponseReturnValue:
    with _organised(tournament_id) as (tx, tournament):
        winners, reason = forms.read(winners=NUMBERS, text=TEXT).values()
        organising.correct(tx, tournament, pairing_id, winners or (), reason)
    flash(_("The result is corrected."))
    return following.back(tournament_id)


@contextmanager
def _shown(tournament_id: int) -> Iterator[tuple[Transaction, Tournament]]:
    with context.site().reading() as tx:
        tournament = finding.get(tx, tournament_id)
        oversight.require_organiser(tournament, context.actor(tx))
        yield tx, tournament


@contextmanager
def _organised(tournament_id: int) -> Iterator[tuple[Transaction, Tournament]]:
    with context.site().writing() as tx:
        yield tx, organising.organised(tx, tournament_id, context.actor(tx))


def _render(tx: Transaction, tournament: Tournament, name: str, **values: object) -> str:
    view = views.of(tx, tournament)
    return render_template(f"tournaments/{name}.html", tournament=view, limits=organising, **values)


def _back(tournament_id: int, said: str = "") -> ResponseReturnValue:
    if said:
        flash(said)
    return redirect(url_for(".page", tournament_id=tournament_id), 303)
