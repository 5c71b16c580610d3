"""The board picture beside python-chess with cairosvg.

Times are processor time, so that other work on the machine disturbs them less.
"""

from collections.abc import Iterator
from statistics import median
from time import process_time

import cairosvg
import chess
import chess.svg

from pbem.render import legend, png
from pbem.render.geometry import SIZE
from pbem.render.scene import Scene
from tests.render.scenes import crowded, played, scene


def peer_seconds() -> float:
    """The median time that the peer takes for a picture as large as ours for two players."""
    return median(_peer(legend.height(scene())) for _ in range(9))


def _peer(height: int) -> float:
    began = process_time()
    drawing = chess.svg.board(chess.Board(), size=SIZE)
    cairosvg.svg2png(drawing.encode(), output_width=SIZE, output_height=height)
    return process_time() - began


def _ours(shown: Scene) -> tuple[float, bytes]:
    began = process_time()
    file = png.draw(shown)
    return process_time() - began, file


def _cases() -> Iterator[tuple[str, list[Scene]]]:
    """No scene comes twice, since a second drawing would find its words and bends cached."""
    for players in (2, 4, 6):
        games = (list(played(seed, players, 60))[3::4] for seed in range(6))
        scenes = [each for game in games for each in game if len(each.position.seats) == players]
        yield f"random games of {players}", scenes
    yield "54 pieces, 36 arrows", [crowded(seed) for seed in range(5)]


def run() -> None:
    print("Board picture, beside python-chess with cairosvg at the same width and height")
    print(f"  first picture, with its preparation: {_ours(scene())[0]:.2f} s")
    for title, scenes in _cases():
        height = legend.height(scenes[0])
        # In turns, so that both meet the same machine.
        rounds = [(_peer(height), list(map(_ours, scenes[n::10]))) for n in range(10)]
        peer = median(seconds for seconds, _ in rounds)
        times, files = zip(*(result for _, ours in rounds for result in ours), strict=True)
        print(
            f"  {title}, {SIZE} x {height}: median {median(times) * 1000:.1f} ms,"
            f" slowest {max(times) * 1000:.0f} ms, at most {max(map(len, files)) / 1000:.0f} KB;"
            f" peer {peer * 1000:.0f} ms, {peer / median(times):.1f} times as long"
        )


if __name__ == "__main__":
    run()
