"""The puzzles. They need no sign-in, and an attempt is only ever a query string."""

from datetime import date
from functools import partial

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.search.puzzles import AUTHORS, LESSONS, WHICH_ROLLS
from pbem.services.archive import scores
from pbem.services.base.errors import NotFoundError
from pbem.services.practice import puzzles
from pbem.services.practice.puzzles import Exercise
from pbem.web import board, context, forms, practice
from pbem.web.forms import TEXTS, TICK

blueprint = Blueprint("puzzles", __name__, url_prefix="/puzzles")

_DAILY = "daily-"


@blueprint.get("")
def index() -> ResponseReturnValue:
    today = context.site().clock().date()
    with context.site().reading() as tx:
        viewer_id = context.viewer_id()
        own = scores.puzzles(tx, viewer_id) if viewer_id else []
    return render_template(
        "puzzles.html",
        own=own,
        today=today,
        daily=puzzles.of_day(today),
        lessons=[puzzles.named(each.slug) for each in LESSONS],
        authors=[puzzles.named(each.slug) for each in AUTHORS],
        which_rolls=puzzles.with_roll(None),
    )


@blueprint.get("/daily")
def daily() -> ResponseReturnValue:
    """Each day's has its own address, so that midnight does not change a board in use."""
    return redirect(url_for(".page", slug=f"{_DAILY}{context.site().clock().date()}"))


@blueprint.get("/which-rolls")
def which_rolls() -> ResponseReturnValue:
    exercise, ticked = _exercise(WHICH_ROLLS.slug), forms.field("wins", TEXTS)
    return practice.page(
        "puzzle_rolls.html",
        partial(puzzles.attempt, exercise, shown=_shown()),
        exercise=exercise,
        candidates=puzzles.CANDIDATE_ROLLS,
        ticked=ticked,
        verdict=puzzles.judge_rolls(ticked, shown=_shown()) if forms.field("check", TICK) else None,
        solution=WHICH_ROLLS.solution,
    )


@blueprint.get("/<slug>")
def page(slug: str) -> ResponseReturnValue:
    exercise = _exercise(slug)
    attempt = partial(puzzles.attempt, exercise, shown=_shown())
    return practice.page(
        "puzzle.html", attempt, exercise=exercise, authors=exercise.puzzle in AUTHORS
    )


@blueprint.get("/<slug>/draft")
def draft(slug: str) -> ResponseReturnValue:
    return board.answer(puzzles.attempt(_exercise(slug), forms.field("move"), shown=_shown()))


def _shown() -> bool:
    return bool(forms.field("shown", TICK))


def _exercise(slug: str) -> Exercise:
    if slug == WHICH_ROLLS.slug:
        return puzzles.with_roll(forms.field("roll"))
    if not slug.startswith(_DAILY):
        return puzzles.named(slug)
    try:
        day = date.fromisoformat(slug.removeprefix(_DAILY))
    except ValueError:
        raise NotFoundError(_("There is no such puzzle.")) from None
    if day > context.site().clock().date():
        raise NotFoundError(_("That day's puzzle is not out yet."))
    return puzzles.of_day(day)
