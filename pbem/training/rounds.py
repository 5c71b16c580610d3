"""Play, label, fit, and keep the new network only if it wins.

The first network plays as `strong` does. Each round labels the positions so far by the rest of
their games (TD(λ), less the luck of the rolls), fits the network to them, and has it play the best
so far. Games come in pairs, with the same dice and the seats swapped. Now and then a move is a
careless one, so that it also meets the positions that people leave.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from pbem.engine.position import MIN_PLAYERS
from pbem.search.judge.judging import Judge
from pbem.training import untrained
from pbem.training.fitting import Pupil
from pbem.training.labels import label
from pbem.training.self_play import Played, play

# The table size of each set of games. Larger tables play longer, and so have fewer sets.
_TABLES = (2, 2, 3, 2, 4, 2, 2, 5, 2, 3, 2, 4, 2, 2, 2, 4, 2, 2, 3, 6)
GAMES_A_SET = 16
_PASSES = 2
_FIRST_RATE, _LAST_RATE, _FALLING_ROUNDS = 5e-3, 2e-3, 18

Mapper = Callable[[Callable[[int], list[Played]], Iterable[int]], Iterable[list[Played]]]


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    positions: int
    """Played so far."""
    share: float
    """Of this round's games, what the new network won against the champion, net of luck."""
    margin: float
    """Half the width of its 95% interval."""
    champion: Judge | None
    """The new network, if it has won."""


def train(seed: str, rounds: int, sets: int, mapper: Mapper = map) -> Iterator[Round]:
    """The match that decides whether a network is kept is also the next one's lesson."""

    def match(challenger: Judge, champion: Judge, number: int) -> list[Played]:
        play_set = partial(_set, challenger, champion, f"training-{seed}-{number}")
        return [game for games in mapper(play_set, range(sets)) for game in games]

    champion = Judge(untrained.weights(seed))
    pupil, history = Pupil(champion, seed), [match(champion, champion, 0)]
    for number in range(1, rounds + 1):
        # The oldest were played by networks that knew too little.
        recent = [game for games in history[len(history) // 5 :] for game in games]
        rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** min(number / _FALLING_ROUNDS, 1)
        for _ in range(_PASSES):
            pupil.study([label(games, pupil.judge) for games in _by_size(recent)], rate)
        challenger = pupil.judge
        history.append(match(challenger, champion, number))
        won = [_won(game, index % 2) for index, game in enumerate(history[-1])]
        shares = np.reshape(won, (-1, 2)).mean(axis=1)
        share, margin = float(shares.mean()), float(1.96 * shares.std() / len(shares) ** 0.5)
        champion = challenger if share > 0.5 else champion
        positions = sum(len(game.luck) for games in history for game in games)
        yield Round(number, positions, share, margin, challenger if share > 0.5 else None)


def _set(challenger: Judge, champion: Judge, seed: str, number: int) -> list[Played]:
    """In each pair the challenger has the even seats, and then with the same dice the odd ones."""
    seats = range(_TABLES[number % len(_TABLES)])
    # One judge in all seats would play the same game twice.
    games_alike = 1 if challenger is champion else 2
    tables = [
        (
            [challenger if seat % 2 == game % 2 else champion for seat in seats],
            f"{seed}-{number}-{game // games_alike}",
        )
        for game in range(GAMES_A_SET)
    ]
    return play(tables, challenger)


def _won(game: Played, first_seat: int) -> float:
    """By every second seat, net of luck."""
    won = 0.5 if game.winner is None else game.winner % 2 == first_seat
    return float(won - game.luck[:, first_seat::2].sum())


def _by_size(games: list[Played]) -> Iterator[list[Played]]:
    for players in range(MIN_PLAYERS, max(_TABLES) + 1):
        if alike := [game for game in games if game.luck.shape[1] == players]:
            yield alike
