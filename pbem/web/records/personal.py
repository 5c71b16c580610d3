"""“Your data”: keys for the API, a copy of everything, and deleting the account."""

import json

from flask import flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.errors import RefusedError
from pbem.services.players import api_keys, erasure, personal_data
from pbem.services.tables import leaving, views
from pbem.web import context, errors
from pbem.web.records.downloads import attachment


def personal(new_key: str | None = None, error: RefusedError | None = None) -> ResponseReturnValue:
    with context.site().reading() as tx:
        page = render_template(
            "records/personal.html",
            keys=api_keys.of(tx, context.actor(tx)),
            new_key=new_key,
            max_label=api_keys.MAX_LABEL,
            error=error,
        )
    return page, errors.status(error) if error else 200


def create_key() -> ResponseReturnValue:
    try:
        with context.site().writing() as tx:
            key = api_keys.create(tx, context.actor(tx), request.form.get("label", ""))
    except RefusedError as error:
        return personal(error=error)
    # No redirect, since the key would have to travel in the cookie.
    return personal(key)


def revoke_key(key_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        api_keys.revoke(tx, context.actor(tx), key_id)
    flash(_("The key no longer works."))
    return redirect(url_for(".personal"), 303)


def download() -> ResponseReturnValue:
    with context.site().reading() as tx:
        data = personal_data.collect(tx, context.actor(tx))
    return attachment(json.dumps(data, ensure_ascii=False, indent=1), "me.json", "application/json")


def confirm_deletion(error: str | None = None) -> ResponseReturnValue:
    with context.site().reading() as tx:
        unfinished = [views.of(game) for game in leaving.unfinished_games(tx, context.actor(tx))]
    return render_template(
        "records/delete.html", leaving=unfinished, error=error
    ), 422 if error else 200


def delete_account() -> ResponseReturnValue:
    if "sure" not in request.form:
        return confirm_deletion(_("Nothing was deleted. Please tick the box to confirm."))
    with context.site().writing() as tx:
        erasure.delete_account(tx, context.actor(tx))
    session.clear()
    flash(_("Your account is deleted. Thank you for playing."))
    return redirect(url_for("home.front"), 303)
