"""A guided first turn, for somebody who has never seen the game."""

from functools import partial

from flask import Blueprint
from flask.typing import ResponseReturnValue

from pbem.services.practice import first_turn as guide
from pbem.web import board, forms, practice

blueprint = Blueprint("learn", __name__, url_prefix="/learn")


@blueprint.get("")
def first_turn() -> ResponseReturnValue:
    return page(1)


@blueprint.get("/<id:number>")
def page(number: int) -> ResponseReturnValue:
    lesson = guide.lesson(number)
    attempt = partial(guide.attempt, lesson)
    return practice.page(
        "learn.html", attempt, lesson=lesson, number=number, last=len(guide.LESSONS)
    )


@blueprint.get("/<id:number>/draft")
def draft(number: int) -> ResponseReturnValue:
    return board.answer(guide.attempt(guide.lesson(number), forms.field("move")))
