"""Putting a finished game into the archive, and taking a player out of it."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import delete, insert, or_, select

from pbem.engine import events
from pbem.engine.events import Ending
from pbem.services.archive import absences, ratings, roll_counts, terms
from pbem.services.base.site import Transaction
from pbem.services.games import visibility
from pbem.store import locks
from pbem.store.archive import Filing, Outcome, Profile, Rating, Signature, Tag
from pbem.store.games import Agent, Entry, Game, Seat
from pbem.store.players import Player
from pbem.store.reviews import Score


def file(tx: Transaction, game: Game) -> None:
    """Indexes, rates and signs a game that is locked and has ended. A repeat changes nothing."""
    assert game.state and game.state.end and game.ended_at
    if tx.db.scalar(select(Filing.id).where(Filing.game_id == game.id)):
        return
    # Before the filing is numbered: the numbers must give the order in which players were rated.
    locks.take(tx.db.connection(), locks.Lock.ARCHIVE)
    profiles = _profiles(tx, game)
    log = tx.db.scalars(select(Entry).where(Entry.game_id == game.id)).all()
    filing = Filing(
        game_id=game.id,
        words=terms.title_words(game.title, game.id, game.tournament_id),
        outcomes=tuple(_outcome(seat, game.state.end, log) for seat in game.seats),
        starters=len(game.seats) - sum(isinstance(entry.event, events.Joined) for entry in log),
        closed=game.state.end.ending in (Ending.CLOSED, Ending.CALLED),
        unplayed=_unplayed(game, game.state.end, log),
        excused=absences.excused(tx, game),
    )
    tx.db.add(filing)
    tx.db.flush()

    private = not visibility.is_public(game.access)
    ratings.count(filing, profiles, private=private)
    if not private:
        ratings.record(tx, ratings.rate(filing, profiles, game.ended_at))
        roll_counts.count_game(tx, game)

    ended, turns, ending = int(game.ended_at.timestamp()), game.state.turn, game.state.end.ending
    people = {each.player_id: filing.outcomes[seat] for seat, each in enumerate(profiles) if each}
    tags = [
        {"game_id": game.id, "audience": audience, "term": term, "ended": ended, "turns": turns}
        for term in terms.of_game(filing.words, len(game.seats), turns, ending, people)
        for audience in visibility.audiences(game)
    ]
    if tags:
        tx.db.execute(insert(Tag), tags)
    heirs = {seat.player_id for seat in game.seats if seat.inherited}
    for player_id, outcome in people.items():
        if outcome is Outcome.WON and ending is Ending.CARDS and player_id not in heirs:
            _sign(tx, Signature(game_id=game.id, player_id=player_id, private=private, ended=ended))


def forget(tx: Transaction, player: Player) -> None:
    """Removes all that the archive knows of `player`, whose seats must still name them."""
    locks.take(tx.db.connection(), locks.Lock.ARCHIVE)
    played = select(Seat.game_id).where(Seat.player_id == player.id)
    naming = Tag.term.in_([terms.player(player.id), terms.winner(player.id)])
    tx.db.execute(
        delete(Tag).where(Tag.game_id.in_(played), or_(naming, Tag.audience == player.id))
    )
    for table in (Rating, Score, Signature, Profile):
        tx.db.execute(delete(table).where(table.player_id == player.id))


def _profiles(tx: Transaction, game: Game) -> list[Profile | None]:
    """One for each seat."""
    tx.db.flush()
    seated = [seat.player_id for seat in game.seats]
    query = select(Profile).where(Profile.player_id.in_(seated))
    fresh = tx.db.scalars(query.execution_options(populate_existing=True))
    found: dict[int | None, Profile] = {profile.player_id: profile for profile in fresh}
    return [found.get(player_id) for player_id in seated]


def _outcome(seat: Seat, end: events.Ended, log: Sequence[Entry]) -> Outcome:
    if seat.computer and not seat.player_id:
        return Outcome.COMPUTER
    by_computer = Counter(
        entry.agent is Agent.COMPUTER
        for entry in log
        if isinstance(entry.event, events.Moved) and entry.event.seat == seat.number
    )
    # Taking a seat back for the last touch does not make the computer's game one's own.
    if seat.out or seat.computer or by_computer[True] > by_computer[False]:
        return Outcome.LEFT
    return Outcome.WON if seat.number == end.winner else Outcome.STAYED


def _unplayed(game: Game, end: events.Ended, log: Sequence[Entry]) -> list[int]:
    """Who left, or was left alone, before their first move. That says nothing of their play."""
    moved = {
        entry.event.seat
        for entry in log
        if isinstance(entry.event, events.Moved) and entry.agent is not Agent.COMPUTER
    }
    return [
        seat.number
        for seat in game.seats
        if seat.number not in moved and (seat.player_id or not seat.computer)
        if seat not in game.people or end.ending is Ending.LAST_LEFT
    ]


def _sign(tx: Transaction, signature: Signature) -> None:
    earlier = select(Signature.game_id).where(Signature.player_id == signature.player_id)
    if not signature.private:
        earlier = earlier.where(~Signature.private)  # Outsiders must not miss it and wonder why.
    if tx.db.scalar(earlier.limit(1)) is None:
        tx.db.add(signature)
