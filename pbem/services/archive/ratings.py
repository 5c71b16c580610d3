"""What a finished game does to its players' totals and ratings, and doing all of that again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TypedDict

from openskill.models import PlackettLuce
from sqlalchemy import delete, insert, select

from pbem.services.base.site import Transaction
from pbem.services.games import visibility
from pbem.store import locks
from pbem.store.archive import Filing, Outcome, Profile, Rating
from pbem.store.games import Access, Game, Seat

FIRST_POINTS = 1000
_POINTS_PER_MU = 40
_MODEL = PlackettLuce()
_RANKS = {Outcome.WON: 0, Outcome.STAYED: 1, Outcome.LEFT: 2}
BATCH = 1000

Seated = Sequence[Profile | None]
"""One for each seat; None for a computer and for somebody who has deleted their account."""


class Step(TypedDict):
    """A row of `Rating`. A rebuild makes too many for each to be an object of the session."""

    player_id: int
    filing_id: int
    mu: float
    sigma: float
    at: datetime


def points(mu: float, sigma: float) -> int:
    """The cautious estimate, so that one lucky game does not lead the leaderboard."""
    return round(FIRST_POINTS + _POINTS_PER_MU * (mu - 3 * sigma))


def count(filing: Filing, profiles: Seated, *, private: bool) -> None:
    for profile, outcome in zip(profiles, filing.outcomes, strict=True):
        if profile and private:
            profile.private_games += 1
            profile.private_wins += outcome is Outcome.WON
        elif profile:
            profile.games += 1
            profile.wins += outcome is Outcome.WON


def rate(filing: Filing, profiles: Seated, at: datetime) -> list[Step]:
    """Moves the profiles on by a public game, and returns what their histories gain."""
    ranks = _ranks(filing)
    if not ranks:
        return []
    rated = [profiles[seat] for seat in ranks]
    before = [[_MODEL.rating(each.mu, each.sigma) if each else _MODEL.rating()] for each in rated]
    after = _MODEL.rate(before, ranks=list(ranks.values()))
    return [
        _advance(profile, filing, new.mu, new.sigma, at)
        for profile, (new,) in zip(rated, after, strict=True)
        if profile
    ]


def record(tx: Transaction, steps: list[Step]) -> None:
    if steps:
        tx.db.execute(insert(Rating), steps)


def rebuild(tx: Transaction) -> tuple[int, int]:
    """Computes all totals and ratings anew. Returns how many games and rated players there are."""
    locks.take(tx.db.connection(), locks.Lock.ARCHIVE)  # A game that ends meanwhile waits.
    stored = {
        (player_id, filing_id): (mu, sigma)
        for player_id, filing_id, mu, sigma in tx.db.execute(
            select(Rating.player_id, Rating.filing_id, Rating.mu, Rating.sigma)
        )
    }
    tx.db.execute(delete(Rating))
    profiles = {each.player_id: _reset(each) for each in tx.db.scalars(select(Profile))}

    games = 0
    history: list[Step] = []
    with tx.db.no_autoflush:
        for filing, access, at, player_ids in _in_order(tx):
            games += 1
            seated = [profiles.get(each) if each else None for each in player_ids]
            count(filing, seated, private=not visibility.is_public(access))
            if visibility.is_public(access):
                history += _kept(filing, seated, at, stored) or rate(filing, seated, at)
    record(tx, history)
    return games, sum(profile.points is not None for profile in profiles.values())


def _ranks(filing: Filing) -> dict[int, int]:
    """By seat, for the people who began the game and played. Empty if none beat another."""
    starters = enumerate(filing.outcomes[: filing.starters])
    unrated = {*filing.unplayed, *filing.excused}
    played = ((seat, outcome) for seat, outcome in starters if seat not in unrated)
    ranks = {seat: _RANKS[outcome] for seat, outcome in played if outcome in _RANKS}
    return ranks if len(set(ranks.values())) > 1 and not filing.closed else {}


def _advance(profile: Profile, filing: Filing, mu: float, sigma: float, at: datetime) -> Step:
    profile.mu, profile.sigma, profile.points = mu, sigma, points(mu, sigma)
    profile.rated_games += 1
    return Step(player_id=profile.player_id, filing_id=filing.id, mu=mu, sigma=sigma, at=at)


def _reset(profile: Profile) -> Profile:
    profile.games = profile.wins = profile.private_games = profile.private_wins = 0
    profile.rated_games = 0
    profile.mu = profile.sigma = profile.points = None
    return profile


def _kept(
    filing: Filing,
    profiles: Seated,
    at: datetime,
    stored: dict[tuple[int, int], tuple[float, float]],
) -> list[Step]:
    """How strong a deleted player was is forgotten, so the others keep what that game gave them."""
    rated = [profiles[seat] for seat in _ranks(filing)]
    remaining = [profile for profile in rated if profile]
    if remaining == rated or any((each.player_id, filing.id) not in stored for each in remaining):
        return []
    return [_advance(each, filing, *stored[each.player_id, filing.id], at) for each in remaining]


def _in_order(tx: Transaction) -> Iterator[tuple[Filing, Access, datetime, list[int | None]]]:
    filed = select(Filing, Game.access, Game.ended_at).join(Game).order_by(Filing.id).limit(BATCH)
    last = 0
    while batch := tx.db.execute(filed.where(Filing.id > last)).all():
        seated = defaultdict(list)
        seats = select(Seat.game_id, Seat.player_id).order_by(Seat.game_id, Seat.number)
        in_batch = Seat.game_id.in_([filing.game_id for filing, _access, _at in batch])
        for game_id, player_id in tx.db.execute(seats.where(in_batch)):
            seated[game_id].append(player_id)
        for filing, access, at in batch:
            assert at
            last = filing.id
            yield filing, access, at, seated[filing.game_id]
