"""“Your data”: keys for the API, being a program, a copy of everything, and deleting it all."""

import json

from flask import Blueprint, flash, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.accounts import api_keys
from pbem.services.base.errors import RefusedError
from pbem.services.games import views
from pbem.services.lobby import declaring, leaving
from pbem.services.privacy import erasure, personal_data
from pbem.store.columns import new_token
from pbem.web import context, files, forms
from pbem.web.form_pages import shown_on
from pbem.web.forms import TEXT, TICK

blueprint = Blueprint("personal", __name__)


@blueprint.get("/settings/data")
def personal(new_key: str | None = None) -> ResponseReturnValue:
    with context.site().reading() as tx:
        player = context.actor(tx)
        return render_template(
            "personal.html",
            keys=api_keys.of(tx, player),
            new_key=new_key or api_keys.just_created(tx, player, forms.field("new", TEXT)),
            max_label=api_keys.MAX_LABEL,
            may_take_back=player.program and declaring.may_take_back(tx, player),
        )


@blueprint.post("/settings/keys")
@shown_on("personal.personal")
def create_key() -> ResponseReturnValue:
    ticket = new_token()
    with context.site().writing() as tx:
        label, arranges = forms.read(label=TEXT, arranges=TICK).values()
        key = api_keys.create(tx, context.actor(tx), label, ticket, arranges=arranges)
    return redirect(url_for(".personal", new=ticket), 303) if forms.from_page() else personal(key)


@blueprint.post("/settings/keys/<id:key_id>/revoke")
@shown_on("personal.personal")
def revoke_key(key_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        api_keys.revoke(tx, context.actor(tx), key_id)
    flash(_("The key no longer works."))
    return redirect(url_for(".personal"), 303)


@blueprint.post("/settings/program")
@shown_on("personal.personal")
def declare_program() -> ResponseReturnValue:
    if not forms.field("sure", TICK):
        raise RefusedError(_("Nothing was changed. Please tick the box to confirm."))
    with context.site().writing() as tx:
        declaring.declare(tx, context.actor(tx))
    flash(_("This account is a program now."))
    return redirect(url_for(".personal"), 303)


@blueprint.post("/settings/person")
@shown_on("personal.personal")
def declare_person() -> ResponseReturnValue:
    with context.site().writing() as tx:
        declaring.take_back(tx, context.actor(tx))
    flash(_("This account is no longer a program."))
    return redirect(url_for(".personal"), 303)


@blueprint.get("/settings/data.json")
def download() -> ResponseReturnValue:
    with context.site().reading() as tx:
        data = personal_data.collect(tx, context.actor(tx))
    return files.named(
        json.dumps(data, ensure_ascii=False, indent=1), "me.json", "application/json"
    )


@blueprint.get("/settings/delete")
def confirm_deletion() -> ResponseReturnValue:
    with context.site().reading() as tx:
        unfinished = [views.of(game) for game in leaving.unfinished_games(tx, context.actor(tx))]
    return render_template("delete.html", leaving=unfinished)


@blueprint.post("/settings/delete")
def delete_account() -> ResponseReturnValue:
    if not forms.field("sure", TICK):
        raise RefusedError(_("Nothing was deleted. Please tick the box to confirm."))
    with context.site().writing() as tx:
        erasure.delete_account(tx, context.actor(tx))
    session.clear()
    flash(_("Your account is deleted. Thank you for playing."))
    return redirect(url_for("home.front"), 303)
