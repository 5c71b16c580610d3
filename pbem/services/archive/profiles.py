"""A player's public standing, and the leaderboard."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import joinedload

from pbem.i18n import _
from pbem.services.archive import finding, names, ratings, scores, signatures
from pbem.services.archive.finding import Found
from pbem.services.archive.queries import Query, Shelf
from pbem.services.archive.scores import Form
from pbem.services.archive.signatures import Signed
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Transaction
from pbem.store.archive import Profile, Rating
from pbem.store.players import Player

LEADERS = 100
MOST_CHARTED = 100
_MOST_GAMES = 6


@dataclass(frozen=True, slots=True)
class Standing:
    profile: Profile
    rank: int | None
    """None beyond the leaderboard, where finding it would mean counting everybody."""


@dataclass(frozen=True, slots=True)
class Portrait:
    standing: Standing
    handle: str
    history: list[tuple[datetime, int]]
    """The points after each of the latest rated games, the earliest first."""
    signed: Signed | None
    form: Form | None
    running: Found
    finished: Found


def portrait(tx: Transaction, player_id: int, viewer: Player | None) -> Portrait:
    profile = _require(tx, player_id)
    handle = names.handle(profile.player)
    running, finished = (
        finding.search(tx, Query(shelf, player=handle), viewer, size=_MOST_GAMES)
        for shelf in (Shelf.RUNNING, Shelf.FINISHED)
    )
    return Portrait(
        standing=Standing(profile, _rank(tx, profile)),
        handle=handle,
        history=_history(tx, player_id),
        signed=signatures.of_player(tx, player_id, viewer),
        form=scores.form(tx, player_id),
        running=running,
        finished=finished,
    )


def player(tx: Transaction, player_id: int) -> Player:
    """Only one who has a profile."""
    return _require(tx, player_id).player


def leaderboard(tx: Transaction, viewer: Player | None) -> list[Standing]:
    """The best, equal points sharing a rank, and then the viewer if they are rated lower."""
    rated = select(Profile).where(Profile.points.is_not(None))
    best = rated.order_by(Profile.points.desc(), Profile.player_id.desc()).limit(LEADERS)
    leaders = tx.db.scalars(best.options(joinedload(Profile.player, innerjoin=True))).all()
    points = [profile.points for profile in leaders]
    standings = [Standing(profile, points.index(profile.points) + 1) for profile in leaders]
    own = viewer and _find(tx, viewer.id)
    if own and own.points is not None and own not in leaders:
        standings.append(Standing(own, _rank(tx, own)))
    return standings


def _require(tx: Transaction, player_id: int) -> Profile:
    profile = _find(tx, player_id)
    if profile is None:
        raise NotFoundError(_("There is no such player."))
    return profile


def _find(tx: Transaction, player_id: int) -> Profile | None:
    profile = tx.db.get(Profile, player_id, options=[joinedload(Profile.player)])
    return profile if profile and profile.player.confirmed else None


def _rank(tx: Transaction, profile: Profile) -> int | None:
    if profile.points is None:
        return None
    better = select(Profile.points).where(Profile.points > profile.points).order_by(Profile.points)
    ahead = tx.db.scalar(select(func.count()).select_from(better.limit(LEADERS).subquery())) or 0
    return ahead + 1 if ahead < LEADERS else None


def _history(tx: Transaction, player_id: int) -> list[tuple[datetime, int]]:
    own = select(Rating.at, Rating.mu, Rating.sigma).where(Rating.player_id == player_id)
    latest = tx.db.execute(own.order_by(Rating.filing_id.desc()).limit(MOST_CHARTED)).all()
    return [(at, ratings.points(mu, sigma)) for at, mu, sigma in reversed(latest)]
