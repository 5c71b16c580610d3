"""Games and their records."""

from typing import Any

from flask import url_for

from pbem.engine import position_json
from pbem.engine.events import Ended
from pbem.engine.state import Phase
from pbem.records import json_format
from pbem.services.games import lookup, views
from pbem.services.games.views import GameView
from pbem.services.lobby import api_access
from pbem.services.replay import records
from pbem.web import context
from pbem.web.api import callers, schemas
from pbem.web.api.routing import area, route

blueprint = area("games")

_HIDDEN = "There is no such game, or it is private."


@route(blueprint, "/games", schemas.Games, {}, query=schemas.GameQuery)
def list_games(phase: Phase | None, mine: bool, before: int | None, limit: int) -> object:
    """List games, the newest first"""
    with context.site().reading() as tx:
        holder = callers.key_holder(tx) if mine else None
        found, following = api_access.page(tx, of=holder, phase=phase, before=before, limit=limit)
    path = url_for(".list_games", phase=phase, mine=mine or None, before=following, limit=limit)
    return {"games": [described(view) for view in found], "next": path if following else None}


@route(blueprint, "/games/<id:game_id>", schemas.Game, {404: _HIDDEN})
def read_game(game_id: int) -> object:
    """Read where a game stands"""
    with context.site().reading() as tx:
        return described(views.of(lookup.visible(tx, game_id, callers.reader_id(tx))))


@route(blueprint, "/games/<id:game_id>/record", schemas.Record, {404: _HIDDEN})
def read_record(game_id: int) -> object:
    """Read all rolls and actions of a game that has started"""
    with context.site().reading() as tx:
        return json_format.dump(records.of(tx, lookup.visible(tx, game_id, callers.reader_id(tx))))


def table(view: GameView) -> dict[str, Any]:
    """What a guest is told before they sit down."""
    return {
        "id": view.id,
        "title": view.title,
        "rule_set": view.rule_set,
        "names": [seat.name for seat in view.seats],
        "free_seats": view.free_seats,
        "terms": view,
        "phase": view.phase,
    }


def described(view: GameView) -> dict[str, Any]:
    state = view.state
    end = state.end if state else None
    return table(view) | {
        "decision": state.decision if state else 0,
        "waiting_for": state.waiting_for if state else [],
        "clearing": state.clearing.place if state and state.clearing else None,
        "position": position_json.dump(state.position) if state else None,
        "winner": end.winner if end else None,
        "ending": end.ending if end else None,
        "verdict": _verdict(end) if end and view.called else None,
        "commitment": view.commitment,
        "seed": view.seed,
        "tournament": view.tournament_id,
        "ends_by": view.ends_by,
    }


def _verdict(end: Ended) -> dict[str, Any]:
    return {"chances": [percent / 100 for percent in end.chances], "sharers": end.sharers}
