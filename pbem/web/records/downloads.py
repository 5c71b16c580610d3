"""A game's record as a file."""

from collections.abc import Callable

from flask import Response

from pbem.records import json_format, text_format
from pbem.records.record import Record
from pbem.services.replay import records
from pbem.services.tables import games
from pbem.web import context


def text(game_id: int) -> Response:
    return _download(game_id, text_format.write, "txt", "text/plain")


def json(game_id: int) -> Response:
    return _download(game_id, json_format.write, "json", "application/json")


def attachment(content: str, name: str, mimetype: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="stein-der-weisen-{name}"'}
    return Response(content, mimetype=mimetype, headers=headers)


def _download(game_id: int, write: Callable[[Record], str], ending: str, mimetype: str) -> Response:
    with context.site().reading() as tx:
        record = records.of(tx, games.visible(tx, game_id, context.viewer_id()))
    return attachment(write(record), f"{game_id}.{ending}", mimetype)
