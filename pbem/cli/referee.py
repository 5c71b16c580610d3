"""`pbem referee`: the rules as a line protocol, for other programs."""

import json
import sys
from collections.abc import Callable
from typing import Any

import click

from pbem.engine import board, notation, outcomes, position_json, steps, turn
from pbem.engine.errors import RuleError, Untimely, UntimelyError
from pbem.engine.moves import Move
from pbem.engine.position import Position
from pbem.render.sentences import refusals
from pbem.render.table import Sitter
from pbem.search.computer import Level, choose_move
from pbem.search.judge import master
from pbem.search.judge.judging import installed
from pbem.search.suggestions import suggest
from pbem.search.touch import find_touch

MAX_LINE = 100_000

Json = dict[str, Any]


class _BadRequestError(ValueError):
    pass


@click.command()
def referee() -> None:
    """Answer one JSON request a line from standard input. Needs no database."""
    source = sys.stdin.buffer
    while line := source.readline(MAX_LINE + 1):
        reply = answer(line)
        while line and not line.endswith(b"\n"):
            line = source.readline(MAX_LINE)  # The rest of a line that was too long.
        click.echo(json.dumps(reply))


def answer(line: bytes) -> Json:
    try:
        request = _request(line)
        return _ASKS[request["ask"]](position_json.load(request.get("position")), request)
    except (_BadRequestError, position_json.ImpossiblePositionError) as error:
        return {"error": str(error)}


def _request(line: bytes) -> Json:
    if len(line) > MAX_LINE:
        raise _BadRequestError(f"A request has at most {MAX_LINE} bytes.")
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict):
        raise _BadRequestError("A request is one JSON object on one line.")
    if request.get("ask") not in tuple(_ASKS):
        raise _BadRequestError(f'"ask" must be one of {", ".join(_ASKS)}.')
    return request


def _steps(position: Position, _request: Json) -> Json:
    legal = {str(die): list(map(str, steps.legal_steps(position, die))) for die in position.roll}
    return {"steps": legal}


def _play(position: Position, request: Json) -> Json:
    text = request.get("move")
    if not isinstance(text, str):
        raise _BadRequestError('"move" must be a move in notation, such as "S-210".')
    try:
        move = notation.read(text)
        if not isinstance(move, Move):
            raise UntimelyError(Untimely.MOVE_EXPECTED)
        after = turn.play(position, move).position
    except RuleError as error:
        table = tuple(Sitter(f"Seat {seat}", 0) for seat in range(len(position.players)))
        raise _BadRequestError(refusals.explain(error, table)) from None
    return {"position": position_json.dump(after), "won": after.mover.has_won}


def _count(position: Position, _request: Json) -> Json:
    return {"count": outcomes.count(position)}


def _touch(position: Position, request: Json) -> Json:
    place = request.get("place")
    if type(place) is not int or place not in board.PLACES:
        raise _BadRequestError('"place" must be a number from 1 to 9.')
    move = find_touch(position, place)
    return {"move": move and str(move)}


def _choose(position: Position, request: Json) -> Json:
    if request.get("level") not in tuple(Level):
        raise _BadRequestError(f'"level" must be one of {", ".join(Level)}.')
    seed = request.get("seed", 0)
    if type(seed) is not int:
        raise _BadRequestError('"seed" must be a whole number.')
    return {"move": str(choose_move(position, Level(request["level"]), seed))}


def _chances(position: Position, _request: Json) -> Json:
    return {"chances": list(master.chances(position, installed()))}


def _suggest(position: Position, _request: Json) -> Json:
    return {"moves": [str(each.move) for each in suggest(position)]}


_ASKS: dict[str, Callable[[Position, Json], Json]] = {
    "steps": _steps,
    "play": _play,
    "count": _count,
    "touch": _touch,
    "choose": _choose,
    "chances": _chances,
    "suggest": _suggest,
}
