"""What the board's scripts are handed, in a page or as the answer to a request."""

from dataclasses import fields
from typing import Any

from flask import Blueprint

from pbem.render.pictures import svg
from pbem.services.board import landmarks
from pbem.services.board.drafts import Draft

blueprint = Blueprint("board", __name__)


@blueprint.app_template_global()
def draft_json(draft: Draft) -> dict[str, Any]:
    """Flask writes the dataclasses within it as objects."""
    plain = {field.name: getattr(draft, field.name) for field in fields(draft)}
    return {"picture": svg.layers(plain.pop("scene")), **plain}


@blueprint.app_template_global()
def board_landmarks() -> dict[str, tuple[float, float, float, str]]:
    return {key: (s.x, s.y, s.radius, s.name) for key, s in landmarks.everywhere().items()}
