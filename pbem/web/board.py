"""What the board's scripts are handed, in a page or as the answer to a request."""

from dataclasses import asdict, fields
from typing import Any

from flask import Blueprint, render_template

from pbem.i18n import _
from pbem.render.pictures import svg
from pbem.services.base.errors import RefusedError
from pbem.services.board import landmarks
from pbem.services.board.drafts import Draft
from pbem.web import forms

blueprint = Blueprint("board", __name__)


def answer(draft: Draft) -> dict[str, Any]:
    """To a script's request: the draft, or with `?aim=` the ways that lead on from it."""
    aim = forms.field("aim")
    if aim is None:
        return draft_json(draft)
    if draft.aiming is None:
        raise RefusedError(_("There is nothing to aim at now."))
    return asdict(draft.aiming.ways(aim))


@blueprint.app_template_global()
def draft_json(draft: Draft) -> dict[str, Any]:
    """Flask writes the dataclasses within it as objects."""
    plain = {field.name: getattr(draft, field.name) for field in fields(draft)}
    del plain["scene"], plain["aiming"]
    return plain | {
        "picture": svg.layers(draft.scene),
        "aims": draft.aiming.labels() if draft.aiming else {},
        "prospects": render_template("prospects.html", draft=draft) if draft.prospects else "",
    }


@blueprint.app_template_global()
def board_landmarks() -> dict[str, tuple[float, float, float, str]]:
    return {key: (s.x, s.y, s.radius, s.name) for key, s in landmarks.everywhere().items()}
