"""Fills an empty database with made-up finished games, in bulk and without their logs.

The tags come from the service's own terms. Ratings are a random walk, since rating takes longer
than all the rest. There is one player for ten games, and a hundred games end each day.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from sqlalchemy import Connection, insert
from tqdm import tqdm

from pbem.engine.board import FIELDS, RULE_SET
from pbem.engine.events import Ended, Ending
from pbem.engine.position import Player as Holding
from pbem.engine.position import Position
from pbem.engine.state import State
from pbem.services.archive import ratings, terms
from pbem.store.archive import (
    EVERYBODY,
    Filing,
    NameWord,
    Outcome,
    Profile,
    Rating,
    Signature,
    Tag,
    folded,
    words,
)
from pbem.store.database import Database
from pbem.store.games import Absence, Access, Game, Seat
from pbem.store.players import Player

BEGINNING = datetime(2027, 1, 1, tzinfo=UTC)
BETWEEN_GAMES = timedelta(days=1) / 100
RUNNING = 200
REGULAR = 1
"""The id of a player who sits in every twentieth game."""
RARE_TITLE = "Quicksilver jubilee"
"""Of the oldest public game alone, so that a search from the newest has the longest way."""

_BATCH = 2000
_NAMES = ("Anna", "Ben", "Cleo", "Dörte", "Emil", "Fatma", "Georg", "Hanna", "Ivo", "Jana")
_TITLES = ("Friday club", "Freitagsrunde", "Family", "Büro", "Rematch", "Summer cup", "Liga")
_FIELDS = sorted(FIELDS)


def name(player_id: int) -> str:
    return f"{_NAMES[player_id % len(_NAMES)]} {player_id}"


def fill(database: Database, games: int) -> None:
    maker = _Maker(games // 10)
    progress = tqdm(total=games, desc=f"{games:,} games", unit=" games", leave=False)
    with progress, database.engine.begin() as connection:
        # An index is built much faster at once than row by row.
        for index in Tag.__table__.indexes:
            index.drop(connection)
        connection.execute(insert(Player), maker.players())
        for first in range(1, games + 1, _BATCH):
            batch = range(first, min(first + _BATCH, games + 1))
            for game_id in batch:
                maker.finished(game_id)
            _insert(connection, maker, Game, Seat, Filing)
            _insert_tags(connection, maker.rows.pop(Tag))
            progress.update(len(batch))

        progress.set_postfix_str("ratings and indexes")
        for game_id in range(games + 1, games + RUNNING + 1):
            maker.running(game_id)
        connection.execute(insert(Profile), list(maker.profiles.values()))
        named = [{"player_id": n, "word": word} for n in maker.profiles for word in words(name(n))]
        connection.execute(insert(NameWord), named)
        _insert(connection, maker, Game, Seat, Rating, Signature)
        for index in Tag.__table__.indexes:
            index.create(connection)
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("ANALYZE")  # As autovacuum would. Nothing does on SQLite.


def _insert(connection: Connection, maker: "_Maker", *tables: type) -> None:
    for table in tables:
        connection.execute(insert(table), maker.rows.pop(table))


def _insert_tags(connection: Connection, rows: list[tuple]) -> None:
    """Through the driver, since there are some twenty for each game."""
    target = "tags (game_id, audience, term, ended, turns, gap, comeback)"
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"INSERT INTO {target} VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        return
    with connection.connection.cursor().copy(f"COPY {target} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


class _Maker:
    def __init__(self, players: int) -> None:
        self.rng = Random(players)
        self.rows: dict[type, list] = defaultdict(list)
        self.signed: set[int] = set()
        blank = {"games": 0, "wins": 0, "rated_games": 0, "mu": 25, "sigma": 25 / 3, "points": None}
        self.profiles = {
            number: {"player_id": number, "name_key": folded(name(number)), **blank}
            for number in range(1, players + 1)
        }
        self.positions = {
            seats: [self._position(seats) for _ in range(50)] for seats in range(2, 7)
        }

    def players(self) -> list[dict]:
        same = {"language": "en", "created_at": BEGINNING, "confirmed": True}
        return [
            {"id": number, "address": f"{number}@example.org", "name": name(number), **same}
            | {"session_token": f"session{number}", "unsubscribe_token": f"stop{number}"}
            for number in self.profiles
        ]

    def running(self, game_id: int) -> None:
        self._game(game_id, self._seated(), None)

    def finished(self, game_id: int) -> None:
        seated = self._seated()
        (how,) = self.rng.choices((Ending.CARDS, Ending.LAST_LEFT, Ending.CLOSED), (85, 12, 3))
        winner = None if how is Ending.CLOSED else self.rng.randrange(len(seated))
        game = self._game(game_id, seated, Ended(winner, how))
        loser = Outcome.STAYED if how is Ending.CARDS else Outcome.LEFT
        outcomes = tuple(Outcome.WON if seat == winner else loser for seat in range(len(seated)))
        title = terms.title_words(game["title"], game_id)
        self.rows[Filing].append(
            {"id": game_id, "game_id": game_id, "words": title}
            | {"outcomes": outcomes, "starters": len(seated)}
        )

        private = game["access"] is Access.PRIVATE
        ended, turns = int(game["ended_at"].timestamp()), game["state"].turn
        people = dict(zip(seated, outcomes, strict=True))
        reviewed = (game_id * 37 % 900, game_id * 53 % 900) if how is Ending.CARDS else (None, None)
        self.rows[Tag] += [
            (game_id, audience, term, ended, turns, *reviewed)
            for term in terms.of_game(title, len(seated), turns, how, people)
            for audience in (seated if private else [EVERYBODY])
        ]
        if not private and winner is not None:
            for player_id, outcome in people.items():
                self._rate(player_id, outcome is Outcome.WON, game)
        if how is Ending.CARDS and seated[winner] not in self.signed:
            self.signed.add(seated[winner])
            self.rows[Signature].append(
                {
                    "game_id": game_id,
                    "player_id": seated[winner],
                    "private": private,
                    "ended": ended,
                }
            )

    def _seated(self) -> list[int]:
        (seats,) = self.rng.choices(range(2, 7), (55, 22, 13, 6, 4))
        seated = self.rng.sample(range(REGULAR + 1, len(self.profiles) + 1), seats)
        return [REGULAR, *seated[1:]] if self.rng.random() < 0.05 else seated

    def _game(self, game_id: int, seated: list[int], end: Ended | None) -> dict:
        rng, at = self.rng, BEGINNING + game_id * BETWEEN_GAMES
        turns = round(rng.lognormvariate(0, 0.5) * 15 * len(seated))
        state = State(rng.choice(self.positions[len(seated)]), turns, turns, turns)
        title = f"{rng.choice(_TITLES)} {rng.randrange(100)}" if rng.random() < 0.6 else ""
        private = game_id > 1 and rng.random() < 0.1
        game = {
            "id": game_id,
            "title": title if game_id > 1 else RARE_TITLE,
            "host_id": seated[0],
            "access": Access.PRIVATE if private else Access.INVITATION,
            "hints": True,
            "weekends_off": False,
            "absence": Absence.COMPUTER,
            "rule_set": RULE_SET,
            "seed": str(game_id),
            "state": (state := replace(state, end=end)),
            "phase": state.phase,
            "created_at": at - timedelta(days=20),
            "started_at": at - timedelta(days=20),
            "ended_at": at if end else None,
        }
        self.rows[Game].append(game)
        self.rows[Seat] += [
            {"game_id": game_id, "number": seat, "colour": seat, "player_id": player_id}
            for seat, player_id in enumerate(seated)
        ]
        return game

    def _rate(self, player_id: int, won: bool, game: dict) -> None:
        profile = self.profiles[player_id]
        profile["mu"] += (1.6 if won else -0.9) * profile["sigma"] / 5
        profile["sigma"] = max(profile["sigma"] * 0.97, 1.5)
        profile["points"] = ratings.points(profile["mu"], profile["sigma"])
        profile["games"] = profile["rated_games"] = profile["games"] + 1
        profile["wins"] += won
        step = {key: profile[key] for key in ("player_id", "mu", "sigma")}
        self.rows[Rating].append(step | {"filing_id": game["id"], "at": game["ended_at"]})

    def _position(self, seats: int) -> Position:
        fields = self.rng.sample(_FIELDS, 6 * seats)
        players = tuple(Holding(tuple(sorted(fields[seat::seats]))) for seat in range(seats))
        return Position(players, tuple(self.rng.sample(range(1, 10), 3)), 0, (1, 3, 6))
