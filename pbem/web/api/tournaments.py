"""Reading tournaments, and taking part in them."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from flask import url_for

from pbem.services.base.site import Transaction
from pbem.services.tournaments import (
    entering,
    finding,
    listing,
    meetings,
    news,
    ranking,
    tables,
    views,
)
from pbem.services.tournaments.listing import Shelf
from pbem.store.tournaments import Participant, Status, Tournament
from pbem.web import context
from pbem.web.api import callers
from pbem.web.api import tournament_schemas as schemas
from pbem.web.api.routing import area, route

blueprint = area("tournaments")

_ONE = "/tournaments/<id:tournament_id>"
_UNKNOWN = {404: "There is no such tournament."}


@route(blueprint, "/tournaments", schemas.Tournaments, {}, query=schemas.TournamentQuery)
def list_tournaments(show: Shelf | None, mine: bool, before: int | None, limit: int) -> object:
    """List tournaments, the newest first"""
    with context.site().reading() as tx:
        holder_id = callers.key_holder(tx).id if mine else None
        found, following = listing.page(tx, show, before=before, limit=limit, player_id=holder_id)
    path = url_for(".list_tournaments", show=show, mine=mine or None, before=following, limit=limit)
    return {"tournaments": found, "next": path if following else None}


@route(blueprint, _ONE, schemas.TournamentInFull, _UNKNOWN)
def read_tournament(tournament_id: int) -> object:
    """Read where a tournament stands, and who plays in it"""
    with context.site().reading() as tx:
        return _in_full(tx, finding.get(tx, tournament_id), callers.reader_id(tx))


@route(blueprint, f"{_ONE}/standings", schemas.Standings, _UNKNOWN)
def read_standings(tournament_id: int) -> object:
    """Read the standings of all its sections"""
    with context.site().reading() as tx:
        tournament = finding.get(tx, tournament_id)
        sections = [
            asdict(each) | {"lines": tables.rows(tx, tournament, each)}
            for each in tables.sections(tx, tournament)
        ]
        return {"tie_breaks": ranking.tie_breaks(tournament), "sections": sections}


@route(blueprint, f"{_ONE}/pairings", schemas.Pairings, _UNKNOWN, query=schemas.RoundQuery)
def read_pairings(tournament_id: int, **query: int | None) -> object:
    """Read who meets whom in a round, with the results"""
    with context.site().reading() as tx:
        tournament = finding.get(tx, tournament_id)
        number = query["round"] or tournament.round
        return {"round": number, "pairings": meetings.of_round(tx, tournament, number)}


@route(blueprint, f"{_ONE}/bulletins", schemas.Bulletins, _UNKNOWN, query=schemas.BulletinQuery)
def read_bulletins(tournament_id: int, page: int) -> object:
    """Read what was done besides playing, the latest first"""
    with context.site().reading() as tx:
        told, more = news.page(tx, finding.get(tx, tournament_id), datetime.isoformat, page)
    path = url_for(".read_bulletins", tournament_id=tournament_id, page=page + 1)
    return {"bulletins": told, "next": path if more else None}


@route(
    blueprint,
    f"{_ONE}/enter",
    schemas.TournamentInFull,
    _UNKNOWN | {422: "It has started, is full, needs an invitation, or takes no programs."},
    post=True,
    arranges=True,
)
def enter_tournament(tournament_id: int) -> object:
    """Enter, or accept an invitation. A running league is entered for its next season"""
    with context.site().writing() as tx:
        own = entering.enter(tx, tournament_id, callers.key_holder(tx))
        tx.db.flush()
        return _in_full(tx, own.tournament, own.player_id)


@route(blueprint, f"{_ONE}/leave", schemas.TournamentInFull, _UNKNOWN, post=True, arranges=True)
def leave_tournament(tournament_id: int) -> object:
    """Leave, or decline an invitation. After the start, all unfinished games are lost"""
    with context.site().writing() as tx:
        player_id, tournament = callers.key_holder(tx).id, finding.lock(tx, tournament_id)
        if own := finding.part_of(tx, tournament, player_id):
            (entering.decline if own.status is Status.INVITED else entering.leave)(tx, own)
        return _in_full(tx, tournament, player_id)


def _in_full(tx: Transaction, tournament: Tournament, reader_id: int | None) -> dict[str, Any]:
    own, known = finding.part_of(tx, tournament, reader_id), finding.participants(tx, tournament)
    return {
        "tournament": views.of(tx, tournament),
        "players": [_placed(p) for p in known if p.status is Status.PLAYING or p.lot is not None],
        "me": own and _placed(own),
    }


def _placed(participant: Participant) -> dict[str, Any]:
    return asdict(views.person(participant)) | {"place": participant.place}
