"""Players and games as the operator is shown them. These values hold nothing that is secret."""

import re
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import selectinload

from pbem.i18n import _
from pbem.services.accounts import operators
from pbem.services.base import redacting
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Transaction
from pbem.services.games import lookup, views, visibility
from pbem.services.operating import listing
from pbem.services.operating.listing import Part, Span
from pbem.services.succession import handing_on
from pbem.store.columns import ID_PATTERN
from pbem.store.games import Game, Seat
from pbem.store.players import MailStop, Player

# The row of an account that was deleted, or has moved, has no address.
_EXISTS = Player.address.contains("@")


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    address: str
    since: datetime
    blocked: bool
    unreachable: bool
    is_operator: bool
    standing: str


@dataclass(frozen=True, slots=True)
class Sitter:
    name: str
    person: Person | None
    out: bool
    stood_in_for: bool


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    title: str
    status: str
    is_public: bool
    is_over: bool
    seats: list[Sitter]
    why_seats_stay: str | None


def players(tx: Transaction, text: str, span: Span) -> Part[Person]:
    """By any part of a name or an address."""
    query = select(Player).where(_EXISTS, _called(listing.searched(text)))
    return listing.newest(tx, query, Player.id, span, lambda player: person(tx, player))


def player(tx: Transaction, player_id: int) -> Player:
    found = tx.db.scalar(select(Player).where(_EXISTS, Player.id == player_id))
    if found is None:
        raise NotFoundError(_("There is no such player."))
    return found


def person(tx: Transaction, player: Player) -> Person:
    unreachable = bool(player.unreachable_since) or player.mail_stop is MailStop.BOUNCED
    is_operator = operators.include(tx, player.address)
    marks = (
        (is_operator, _("operator")),
        (player.blocked, _("blocked")),
        (unreachable, _("mail comes back")),
        (player.mail_stop and not unreachable, _("wants no mail")),
        (not player.confirmed, _("has not answered yet")),
    )
    return Person(
        id=player.id,
        name=redacting.typed(player.name),
        address=redacting.address(player.address),
        since=player.created_at,
        blocked=player.blocked,
        unreachable=unreachable,
        is_operator=is_operator,
        standing=", ".join(words for holds, words in marks if holds),
    )


def games(tx: Transaction, text: str, span: Span) -> Part[Table]:
    """By number, title or player. Without a text, all that are unfinished."""
    text = listing.searched(text)
    which: ColumnElement[bool] = Game.ended_at.is_(None)
    if number := re.fullmatch(f"#?({ID_PATTERN})", text):
        which = (Game.id == int(number[1])) | listing.holding(text, Game.title)
    elif text:
        seated = select(Seat.game_id).join(Player).where(_called(text))
        which = Game.id.in_(seated) | listing.holding(text, Game.title)
    return _games(tx, which, span)


def games_of(tx: Transaction, player: Player, span: Span) -> Part[Table]:
    """Those that are unfinished."""
    return _games(tx, Game.id.in_(visibility.seated(player.id)) & Game.ended_at.is_(None), span)


def game(tx: Transaction, game_id: int) -> Table:
    return _table(tx, lookup.unchecked(tx, game_id))


def _called(text: str) -> ColumnElement[bool]:
    return listing.holding(text, Player.name, Player.address)


def _games(tx: Transaction, which: ColumnElement[bool], span: Span) -> Part[Table]:
    query = select(Game).where(which).options(selectinload(Game.seats))
    return listing.newest(tx, query, Game.id, span, lambda game: _table(tx, game))


def _table(tx: Transaction, game: Game) -> Table:
    view = views.of(game)
    seats = [
        Sitter(
            redacting.typed(shown.name),
            person(tx, seat.player) if seat.player else None,
            seat.out,
            bool(seat.player and seat.computer),
        )
        for seat, shown in zip(game.seats, view.seats, strict=True)
    ]
    return Table(
        id=game.id,
        title=redacting.typed(view.title),
        status=redacting.typed(view.status),
        is_public=visibility.is_public(game.access),
        is_over=game.ended_at is not None,
        seats=seats,
        why_seats_stay=handing_on.why_not(game),
    )
