"""Each view of the replay is at two addresses: below a game's, and below an import's."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from pbem.services.replay import replays
from pbem.services.replay.replays import Replay, Source
from pbem.web import context

blueprint = Blueprint("replay", __name__)

View = Callable[[Replay], ResponseReturnValue]


def route(path: str, method: str = "GET") -> Callable[[View], View]:
    """The view is handed the replay, and so is reached only by those who may see it."""

    def register(view: View) -> View:
        @wraps(view)
        def with_replay(game_id: int | None = None, token: str | None = None) -> Any:
            with context.site().reading() as tx:
                replay = replays.load(tx, Source(game_id, token), context.viewer_id())
            return view(replay)

        for base in ("/games/<id:game_id>/replay", "/imported/<token:token>"):
            blueprint.add_url_rule(base + path, view_func=with_replay, methods=[method])
        return view

    return register


@blueprint.app_template_global("replay_url")
def url(view: str, **query: Any) -> str:
    """Of another view of the replay that is being asked for."""
    return url_for(f"replay.{view}", **(request.view_args or {}), **query)
