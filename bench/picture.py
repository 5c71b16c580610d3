"""The pictures of a turn mail beside one board by python-chess with cairosvg, a "drawing".

Times are processor time, so that other work on the machine disturbs them less.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from statistics import median
from time import process_time

import cairosvg
import chess
import chess.svg

from bench.measure import verdict
from harness.scenes import crowded, mid_game
from pbem.engine.moves import Move
from pbem.render.pictures import png
from pbem.render.pictures.scene import Scene
from pbem.search.suggestions import suggest

AIM = 0.2
MOST_BYTES = 120_000
TURNS = 60
TURNS_A_ROUND = 3

_WIDTH = 1240
_HEIGHTS = {2: 1488, 4: 1576, 6: 1664}
"""By the number of players. The yardstick stays as it is, whatever size our pictures have."""


def peer_seconds() -> float:
    return median(peer(2) for _ in range(9))


def peer(players: int) -> float:
    began = process_time()
    drawing = chess.svg.board(chess.Board(), size=_WIDTH)
    cairosvg.svg2png(drawing.encode(), output_width=_WIDTH, output_height=_HEIGHTS[players])
    return process_time() - began


def _ours(scene: Scene, moves: Sequence[Move]) -> tuple[float, int]:
    """Seconds and bytes."""
    began = process_time()
    files = [png.board(scene), *(png.move(scene, move) for move in moves)]
    if sum(len(file.data) for file in files) > MOST_BYTES:
        files = list(map(png.squeezed, files))
    return process_time() - began, sum(len(file.data) for file in files)


def _turns(scenes: Iterator[Scene]) -> Iterator[tuple[Scene, list[Move]]]:
    for scene in scenes:
        yield scene, [suggestion.move for suggestion in suggest(scene.position)[:3]]


def _full(seed: int) -> Scene:
    scene = crowded(seed)
    return replace(scene, position=replace(scene.position, roll=(1, 3, 6)), clearing=None)


def _compare(title: str, players: int, scenes: Iterator[Scene]) -> None:
    """Each turn against the peer's drawing just before: a shared machine's pace varies."""
    results = []
    for number, turn in enumerate(_turns(islice(scenes, TURNS))):
        if number % TURNS_A_ROUND == 0:
            drawing = peer(players)
        results.append((*_ours(*turn), drawing))
    times, sizes, drawings = zip(*results, strict=True)
    share = median(seconds / drawing for seconds, _size, drawing in results)
    print(
        f"  {title}: median {median(times) * 1000:.0f} ms;"
        f" peer {median(drawings) * 1000:.0f} ms, {share:.2f} of it",
        verdict(f"{AIM} or less", share <= AIM),
        f"\n    median {median(sizes) / 1000:.0f} KB, at most {max(sizes) / 1000:.0f} KB",
        verdict(f"{MOST_BYTES // 1000} KB or less", max(sizes) <= MOST_BYTES),
    )


def run() -> None:
    print("The board and three suggested moves, beside one board by python-chess with cairosvg")
    first = next(_turns(mid_game(2, seed=0)))
    print(f"  first turn, with its preparation: {_ours(*first)[0]:.2f} s")
    for players in _HEIGHTS:
        games = (mid_game(players, seed) for seed in range(1, TURNS))
        _compare(f"games of {players}", players, chain.from_iterable(games))
    _compare("all 54 pieces out", 6, map(_full, range(TURNS)))


if __name__ == "__main__":
    run()
