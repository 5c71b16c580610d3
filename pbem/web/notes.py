"""A player's own notes on a game, and their name for it. They need a session, never a link."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import validate_csrf
from wtforms import ValidationError

from pbem.i18n import _
from pbem.services.base.errors import RefusedError
from pbem.services.games import lookup, notes, seats, views
from pbem.store.games import Seat
from pbem.web import context, forms
from pbem.web.forms import TEXT, TEXT_OR_NONE

blueprint = Blueprint("notes", __name__, url_prefix="/games/<id:game_id>/notes")


@blueprint.get("")
def page(game_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        player = context.actor(tx)
        game = lookup.visible(tx, game_id, player.id)
        seat = seats.own(game, player)
        return render_template(
            "notes.html", game=views.of(game), own_title=seat.title, notes=seat.notes
        )


@blueprint.post("")
def save(game_id: int) -> ResponseReturnValue:
    text, title = forms.read(notes=TEXT, title=TEXT_OR_NONE).values()
    with context.site().writing() as tx:
        seat = seats.locked(tx, game_id, context.actor(tx))
        notes.keep(seat, text)
        if title is not None:
            notes.rename(seat, title)
    flash(_("Saved."))
    return redirect(url_for("games.move", game_id=game_id), 303)


def keep_those_sent(seat: Seat) -> None:
    """With a move's form. Untouched ones are not saved, since another tab may have newer ones."""
    text, shown = forms.read(notes=TEXT_OR_NONE, notes_shown=TEXT).values()
    if text is None or notes.tidy(text) == notes.tidy(shown):
        return
    if not context.is_viewers(seat):
        raise RefusedError(_("You are no longer signed in. Please sign in and try again."))
    try:
        validate_csrf(request.form.get("csrf_token"))
    except ValidationError:
        raise RefusedError(_("This form was out of date. Please send it again.")) from None
    notes.keep(seat, text)
