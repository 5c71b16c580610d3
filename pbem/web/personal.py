"""“Your data”: keys for the API, a copy of everything, and deleting the account."""

import json

from flask import Blueprint, flash, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.accounts import api_keys
from pbem.services.base.errors import RefusedError
from pbem.services.games import views
from pbem.services.lobby import leaving
from pbem.services.privacy import erasure, personal_data
from pbem.web import context, errors, files, forms
from pbem.web.forms import TEXT, TICK

blueprint = Blueprint("personal", __name__)


@blueprint.get("/settings/data")
def personal(new_key: str | None = None, error: RefusedError | None = None) -> ResponseReturnValue:
    with context.site().reading() as tx:
        return render_template(
            "personal.html",
            keys=api_keys.of(tx, context.actor(tx)),
            new_key=new_key,
            max_label=api_keys.MAX_LABEL,
            error=error,
        )


@blueprint.post("/settings/keys")
@errors.shown_on(personal)
def create_key() -> ResponseReturnValue:
    with context.site().writing() as tx:
        key = api_keys.create(tx, context.actor(tx), forms.field("label", TEXT))
    # No redirect, since the key would have to travel in the cookie.
    return personal(key)


@blueprint.post("/settings/keys/<id:key_id>/revoke")
def revoke_key(key_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        api_keys.revoke(tx, context.actor(tx), key_id)
    flash(_("The key no longer works."))
    return redirect(url_for(".personal"), 303)


@blueprint.get("/settings/data.json")
def download() -> ResponseReturnValue:
    with context.site().reading() as tx:
        data = personal_data.collect(tx, context.actor(tx))
    return files.named(
        json.dumps(data, ensure_ascii=False, indent=1), "me.json", "application/json"
    )


@blueprint.get("/settings/delete")
def confirm_deletion(error: str | None = None) -> ResponseReturnValue:
    with context.site().reading() as tx:
        unfinished = [views.of(game) for game in leaving.unfinished_games(tx, context.actor(tx))]
    return render_template("delete.html", leaving=unfinished, error=error), 422 if error else 200


@blueprint.post("/settings/delete")
def delete_account() -> ResponseReturnValue:
    if not forms.field("sure", TICK):
        return confirm_deletion(_("Nothing was deleted. Please tick the box to confirm."))
    with context.site().writing() as tx:
        erasure.delete_account(tx, context.actor(tx))
    session.clear()
    flash(_("Your account is deleted. Thank you for playing."))
    return redirect(url_for("home.front"), 303)
