"""All that the site holds of one player, for that player."""

import re
from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import select

from pbem.records import json_format
from pbem.services.base.site import Transaction
from pbem.services.replay import records
from pbem.store.api_keys import ApiKey
from pbem.store.archive import Profile, Rating, Signature
from pbem.store.columns import Base
from pbem.store.devices import Device
from pbem.store.games import Consent, Invitation, Remark, Seat
from pbem.store.lessons import Lesson
from pbem.store.mails import Call, Outgoing
from pbem.store.operating import Report
from pbem.store.players import Player
from pbem.store.records import Import
from pbem.store.reviews import Score
from pbem.store.tournaments import Participant
from pbem.store.waiting_room import RoomEntry

# Whoever found the file could act with these. A mail's details and reason can hold them too.
_SECRET = re.compile(r"\w*token|key|digest|webhook_url|endpoint|p256dh|auth|details|reason")
_TABLES: dict[str, Any] = {
    "profile": Profile,
    "ratings": Rating,
    "review_scores": Score,
    "signatures": Signature,
    "invitations": Invitation,
    "waiting_room": RoomEntry,
    "consents": Consent,
    "lessons": Lesson,
    "reports": Report,
    "tournaments": Participant,
    "mails": Outgoing,
    "webhook_calls": Call,
    "devices": Device,
    "api_keys": ApiKey,
}


def collect(tx: Transaction, player: Player) -> dict[str, Any]:
    """Goes by the tables' columns, so that a new setting cannot be forgotten here."""
    seats = select(Seat).filter_by(player_id=player.id).order_by(Seat.game_id)
    earlier = select(Remark).filter_by(former_id=player.id).order_by(Remark.id)
    imported = select(Import.record).filter_by(player_id=player.id).order_by(Import.id)
    return {
        "settings": _columns(player),
        "games": [_game(tx, seat) for seat in tx.db.scalars(seats).all()],
        "remarks_from_seats_handed_on": [_columns(remark) for remark in tx.db.scalars(earlier)],
        "imports": [json_format.dump(record) for record in tx.db.scalars(imported)],
    } | {name: _rows(tx, table, player) for name, table in _TABLES.items()}


def _rows(tx: Transaction, table: type[Base], player: Player) -> list[dict[str, Any]]:
    own = select(table).filter_by(player_id=player.id).order_by(*table.__table__.primary_key)
    return [_columns(row) for row in tx.db.scalars(own)]


def _game(tx: Transaction, seat: Seat) -> dict[str, Any]:
    game = seat.game
    remarks = select(Remark).filter_by(game_id=game.id, seat_id=seat.id, former_id=None)
    return {
        "id": game.id,
        "title": game.title,
        "seat": _seat(seat),
        "remarks": [_columns(remark) for remark in tx.db.scalars(remarks.order_by(Remark.id))],
        "record": json_format.dump(records.of(tx, game)) if game.state else None,
    }


def _seat(seat: Seat) -> dict[str, Any]:
    """Programs that read this file find the orders among the seat's own keys."""
    columns = _columns(seat)
    orders = asdict(columns.pop("orders"))
    return columns | {"clearing_order": orders.pop("clearing")} | orders


def _columns(row: Base) -> dict[str, Any]:
    names = (column.key for column in row.__table__.columns)
    values = {name: getattr(row, name) for name in names if not _SECRET.fullmatch(name)}
    return {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in values.items()
    }
