"""A game's record as a file."""

from collections.abc import Callable

from flask import Blueprint, Response

from pbem.records import json_format, text_format
from pbem.records.record import Record
from pbem.services.games import lookup
from pbem.services.replay import records
from pbem.web import context, files

blueprint = Blueprint("records", __name__)


@blueprint.get("/games/<id:game_id>/record.txt")
def text(game_id: int) -> Response:
    return _download(game_id, text_format.write, "txt", "text/plain")


@blueprint.get("/games/<id:game_id>/record.json")
def json(game_id: int) -> Response:
    return _download(game_id, json_format.write, "json", "application/json")


def _download(game_id: int, write: Callable[[Record], str], ending: str, mimetype: str) -> Response:
    with context.site().reading() as tx:
        record = records.of(tx, lookup.visible(tx, game_id, context.viewer_id()))
    return files.named(write(record), f"{game_id}.{ending}", mimetype)
