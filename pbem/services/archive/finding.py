"""Finding games: finished ones through their tags, running ones among the games themselves.

A search walks the index of its rarest tag in the order asked for, and checks the other filters
until the page is full. Pages continue from a key, so there is no total. It grows with the archive
only if its terms are each common but rarely meet, and for running games, which have no tags.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Select, func, select, union_all
from sqlalchemy.orm import InstrumentedAttribute, aliased, selectinload

from pbem.engine.position import MAX_PLAYERS
from pbem.engine.state import Phase
from pbem.services.archive import names, terms
from pbem.services.archive.queries import Query, Shelf, Sort
from pbem.services.base import paging
from pbem.services.base.paging import Cursor, Key, Page, Window
from pbem.services.base.site import Transaction
from pbem.services.games import views, visibility
from pbem.services.games.views import GameView
from pbem.store.archive import EVERYBODY, Filing, Profile, Tag
from pbem.store.games import Access, Game, Seat
from pbem.store.players import Player

PAGE_SIZE = 20
# Counting stops here. It only has to tell a rare term from a common one.
COMMON = 500

_Key = InstrumentedAttribute[Any]
_KEYS: dict[Sort, _Key] = {
    Sort.NEWEST: Tag.ended,
    Sort.OLDEST: Tag.ended,
    Sort.LONGEST: Tag.turns,
    Sort.SHORTEST: Tag.turns,
    Sort.CLOSEST: Tag.gap,
    Sort.COMEBACK: Tag.comeback,
}


@dataclass(frozen=True, slots=True)
class Found:
    games: list[GameView] = field(default_factory=list)
    page: Page = field(default_factory=Page)
    unclear: dict[str, list[Profile]] = field(default_factory=dict)
    """By argument, whom a name may mean if that is not exactly one person. Nothing is searched."""
    keys: dict[int, int] = field(default_factory=dict)
    """By game, the value that it was sorted by."""


def search(
    tx: Transaction,
    query: Query,
    viewer: Player | None,
    cursor: Cursor | None = None,
    size: int = PAGE_SIZE,
) -> Found:
    named = (("player", query.player), ("winner", query.winner))
    meant = {argument: names.meant_by(tx, text) for argument, text in named if text}
    if unclear := {argument: found for argument, found in meant.items() if len(found) != 1}:
        return Found(unclear=unclear)
    people = {argument: found[0].player_id for argument, found in meant.items()}

    window = Window(size, query.sort.descending, cursor)
    if query.show is Shelf.RUNNING:
        keys = list(_running(tx, query, people.get("player"), viewer))
    else:
        keys = list(_finished(tx, query, _terms(query, people), viewer, window))
    page = window.page(keys)
    wanted = select(Game).where(Game.id.in_(page.game_ids)).options(selectinload(Game.seats))
    games = {game.id: views.of(game) for game in tx.db.scalars(wanted)}
    values = {game_id: value for value, game_id in keys}
    return Found([games[game_id] for game_id in page.game_ids], page, keys=values)


def _terms(query: Query, people: dict[str, int]) -> list[str]:
    """All but the title's."""
    roles = (("winner", terms.winner), ("player", terms.player))
    wanted = [term(people[role]) for role, term in roles if role in people]
    if query.players or query.length or query.ending or not (wanted or query.title):
        wanted.append(terms.kind(query.players, query.length, query.ending))
    return wanted


def _finished(
    tx: Transaction, query: Query, wanted: list[str], viewer: Player | None, window: Window
) -> Iterator[Key]:
    """Walks the games of the rarest term in the order asked for, and checks the rest on each."""
    since, until = query.span(_zone(viewer))
    low = (int(since.timestamp()), 0) if since else paging.LOWEST
    high = (int(until.timestamp()) + 1, 0) if until else paging.HIGHEST
    rarest = _rarest(tx, [*wanted, *sorted(terms.title(query.title))])
    checks = [_also(term) for term in wanted if term != rarest]
    if query.title:
        checks.append(_titled(query.title))

    key = _KEYS[query.sort]
    for audience in visibility.audiences_of(viewer.id if viewer else None):
        run = select(key, Tag.game_id).where(Tag.audience == audience, Tag.term == rarest)
        if query.sort.by_date:
            run = window.narrow(run, key, Tag.game_id, (low, high))
        elif since or until:
            run = _dated(tx, run, key, (low[0], high[0]), window)
        else:
            run = window.narrow(run.where(key.is_not(None)), key, Tag.game_id)
        yield from tx.db.execute(run.where(*checks))


def _dated(
    tx: Transaction, run: Select[int, int], key: _Key, span: tuple[int, int], window: Window
) -> Select[int, int]:
    """No index has both. Few games are read by date and sorted, many are met soon by the key.

    Adding 0 to a column keeps the database from using its index.
    """
    begin, end = span
    dated = run.where(Tag.ended >= begin, Tag.ended < end)
    beyond_few = dated.with_only_columns(Tag.ended).order_by(Tag.ended).offset(COMMON).limit(1)
    if tx.db.scalar(beyond_few) is None:
        return window.narrow(dated, key + 0, Tag.game_id)
    ended = Tag.ended + 0
    keyed = run.where(key.is_not(None), ended >= begin, ended < end)
    return window.narrow(keyed, key, Tag.game_id)


def _rarest(tx: Transaction, wanted: list[str]) -> str:
    if len(wanted) == 1:
        return wanted[0]
    # Without an order, PostgreSQL would look for a common term by reading the table.
    public = select(Tag.term).where(Tag.audience == EVERYBODY).order_by(Tag.ended).limit(COMMON)
    samples = [select(public.where(Tag.term == term).subquery()) for term in wanted]
    sampled = union_all(*samples).subquery()
    counted = select(sampled.c.term, func.count()).group_by(sampled.c.term)
    counts: dict[str, int] = dict(tx.db.execute(counted).all())
    return min(wanted, key=lambda term: counts.get(term, 0))


# These two are values and not EXISTS, which a planner may turn into a join over the whole archive.
def _also(term: str) -> ColumnElement[bool]:
    other = aliased(Tag)
    same = (other.game_id == Tag.game_id, other.audience == Tag.audience, other.term == term)
    return select(other.game_id).where(*same).scalar_subquery().is_not(None)


def _titled(text: str) -> ColumnElement[bool]:
    """Tags would only show that a title has the fragments, not that they form the words."""
    holds = (Filing.words.contains(needle, autoescape=True) for needle in terms.needles(text))
    filing = select(Filing.id).where(Filing.game_id == Tag.game_id, *holds)
    return filing.scalar_subquery().is_not(None)


def _running(
    tx: Transaction, query: Query, player_id: int | None, viewer: Player | None
) -> Iterator[Key]:
    """These change with every move and do not pile up, so they are read and not indexed."""
    found = select(Game.id, Game.title, Game.tournament_id, Game.started_at).where(
        Game.access.in_(Access),  # Always true, but it begins the index that leads to the phase.
        Game.phase.in_([Phase.MOVE, Phase.CLEAR]),
        visibility.seen_by(viewer.id if viewer else None),
    )
    if player_id:
        found = found.where(_seated(player_id))
    if query.players:
        seats = select(func.count()).where(Seat.game_id == Game.id).scalar_subquery()
        most = query.players == MAX_PLAYERS
        found = found.where(seats >= query.players if most else seats == query.players)
    since, until = query.span(_zone(viewer))
    if since:
        found = found.where(Game.started_at >= since)
    if until:
        found = found.where(Game.started_at <= until)

    needles = terms.needles(query.title)
    for game_id, title, tournament_id, started_at in tx.db.execute(found):
        assert started_at
        words = terms.title_words(title, game_id, tournament_id) if needles else ""
        if all(needle in words for needle in needles):
            yield int(started_at.timestamp()), game_id


def _seated(player_id: int) -> ColumnElement[bool]:
    seat = select(Seat.id).where(Seat.game_id == Game.id, Seat.player_id == player_id)
    return seat.scalar_subquery().is_not(None)


def _zone(viewer: Player | None) -> ZoneInfo:
    """The one in which the rows show their days."""
    return ZoneInfo(viewer.time_zone if viewer else "UTC")
