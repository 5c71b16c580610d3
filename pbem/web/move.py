"""The page behind a mailed move link. It needs neither cookie nor script."""

from dataclasses import asdict
from functools import partial

from flask import Blueprint, Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.services.accounts import players
from pbem.services.base.errors import NotFoundError, RefusedError
from pbem.services.base.site import Transaction
from pbem.services.board import previews
from pbem.services.games import asks, offers, seats
from pbem.services.lobby import mailed_links
from pbem.services.play import turns
from pbem.store.games import Ask
from pbem.web import board, context, errors, forms, notes, rounds
from pbem.web.forms import TEXT, TEXTS, TICK, number

blueprint = Blueprint("move", __name__, url_prefix="/m/<token:token>")


@blueprint.get("")
def page(token: str) -> ResponseReturnValue:
    return show(token, forms.field("move"))


@blueprint.post("")
def play(token: str) -> ResponseReturnValue:
    """The page has one form, so that showing another move keeps message, hold and notes."""
    typed, *retyped = forms.field("move", TEXTS) or [""]
    other = next((each for each in retyped if each.strip() not in ("", typed)), None)
    if forms.field("save", TICK):
        with context.site().writing() as tx:
            notes.keep_those_sent(turns.locked(tx, token).seat)
        return show(token, other or typed or None)
    if other or forms.field("show", TICK):
        return show(token, forms.field("show") or other or typed or None)
    if offers.number_in(typed):
        offers.settle_by_token(context.site(), [token])
    try:
        with context.site().writing() as tx:
            ask = turns.locked(tx, token)
            context.speak_to(ask.seat.player)
            say, hold = forms.read(say=TEXT, hold=number(0)).values()
            notes.keep_those_sent(ask.seat)
            turns.play(tx, ask, typed, say=say, hold=hold or None, viewer_id=context.viewer_id())
            if on_round := forms.from_page() and context.is_viewers(ask.seat):
                rounds.note_move(tx, ask)
    except NotFoundError:
        raise
    except RefusedError as error:
        return show(token, typed, error), errors.status(error)
    return redirect(url_for("rounds.onward" if on_round else ".page", token=token), 303)


@blueprint.get("/draft")
def draft(token: str) -> ResponseReturnValue:
    with context.site().reading() as tx:
        return board.answer(previews.draft(tx, _ask(tx, token), forms.field("move")))


@blueprint.get("/suggestions/<id:rank>.svg")
def suggestion(token: str, rank: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        return Response(previews.picture(_ask(tx, token), rank), mimetype="image/svg+xml")


@blueprint.get("/film")
def playback(token: str) -> ResponseReturnValue:
    with context.site().reading() as tx:
        return asdict(previews.news_playback(tx, _ask(tx, token)))


@blueprint.post("/name")
def name(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        seat = asks.seat_for_orders(tx, _ask(tx, token).token)
        assert seat.player
        players.replace_guess(seat.player, forms.field("name", TEXT))
    return redirect(url_for(".page", token=token), 303)


@blueprint.post("/resend")
def resend(token: str) -> ResponseReturnValue:
    with context.site().writing() as tx:
        mailed_links.send_current(tx, _ask(tx, token).token)
    return redirect(url_for(".page", token=token, sent=1), 303)


def _ask(tx: Transaction, token: str) -> Ask:
    ask = asks.by_token(tx, token)
    context.speak_to(ask.seat.player)
    return ask


def show(token: str, typed: str | None, error: RefusedError | None = None) -> str:
    offers.settle_by_token(context.site(), [token])
    with context.site().reading() as tx:
        ask = _ask(tx, token)
        player = ask.seat.player
        guess = player and player.name_guessed and asks.is_newest(tx, ask) and player.name
        render = partial(render_template, token=token, guessed_name=guess)
        if not ask.open:
            return render(
                "moved.html",
                game_id=ask.seat.game_id,
                after=previews.aftermath(tx, ask, context.viewer_id()),
                error=error or (typed and turns.decided(ask)),
                **rounds.after_move(tx, ask),
            )
        try:
            shown = previews.draft(tx, ask, None if error else typed)
        except RefusedError as refusal:
            shown, error = previews.draft(tx, ask, None), refusal
        parts = {
            "question": previews.question(tx, ask),
            "own": seats.view(tx, ask.seat),
            "round": rounds.before_move(tx, ask),
            "notes": ask.seat.notes if context.is_viewers(ask.seat) else None,
        }
    return render("move.html", typed=typed, draft=shown, error=error, **parts)
