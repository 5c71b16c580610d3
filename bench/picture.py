"""The board picture beside python-chess with cairosvg.

Times are processor time, so that other work on the machine disturbs them less.
"""

from collections.abc import Iterator
from statistics import median
from time import process_time

import cairosvg
import chess
import chess.svg

from bench.measure import verdict
from harness.scenes import crowded, played, scene
from pbem.render.pictures import legend, png
from pbem.render.pictures.geometry import SIZE
from pbem.render.pictures.scene import Scene

AIM = 10
ROUNDS = 20


def peer_seconds() -> float:
    """The median time that the peer takes for a picture as large as ours for two players."""
    return median(peer(legend.height(scene())) for _ in range(9))


def peer(height: int) -> float:
    began = process_time()
    drawing = chess.svg.board(chess.Board(), size=SIZE)
    cairosvg.svg2png(drawing.encode(), output_width=SIZE, output_height=height)
    return process_time() - began


def _ours(shown: Scene) -> tuple[float, bytes]:
    began = process_time()
    file = png.draw(shown)
    return process_time() - began, file


def _games() -> Iterator[tuple[str, list[Scene]]]:
    """No scene comes twice, since a second drawing would find its words and bends cached."""
    for players in (2, 4, 6):
        games = (list(played(seed, players, 60))[3::4] for seed in range(6))
        scenes = [each for game in games for each in game if len(each.position.seats) == players]
        yield f"random games of {players}", scenes


def _compare(title: str, scenes: list[Scene], aim: float) -> None:
    """In turns, and each picture against the peer's just before: a shared machine's pace varies."""
    height = legend.height(scenes[0])
    rounds = [(peer(height), list(map(_ours, scenes[n::ROUNDS]))) for n in range(ROUNDS)]
    times, files = zip(*(result for _, ours in rounds for result in ours), strict=True)
    ratio = median(theirs / seconds for theirs, ours in rounds for seconds, _ in ours)
    print(
        f"  {title}, {SIZE} x {height}: median {median(times) * 1000:.1f} ms,"
        f" slowest {max(times) * 1000:.0f} ms, at most {max(map(len, files)) / 1000:.0f} KB;"
        f" peer {median(theirs for theirs, _ in rounds) * 1000:.0f} ms,"
        f" {ratio:.1f} times as long",
        verdict(f"{aim} or more", ratio >= aim),
    )


def run() -> None:
    print("Board picture, beside python-chess with cairosvg at the same width and height")
    print(f"  first picture, with its preparation: {_ours(scene())[0]:.2f} s")
    for title, scenes in _games():
        _compare(title, scenes, AIM)
    _compare("54 pieces, 36 arrows", [crowded(seed) for seed in range(ROUNDS)], aim=1)


if __name__ == "__main__":
    run()
