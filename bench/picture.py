"""The board picture beside python-chess with cairosvg."""

from statistics import median
from time import perf_counter

import cairosvg
import chess
import chess.svg


def peer_seconds() -> float:
    """The median time that the peer takes for one board of our picture's size."""
    times = []
    for _ in range(9):
        began = perf_counter()
        drawing = chess.svg.board(chess.Board(), size=1200)
        cairosvg.svg2png(drawing.encode(), output_width=1200, output_height=1200)
        times.append(perf_counter() - began)
    return median(times)


def run() -> None:
    print(f"python-chess with cairosvg: {peer_seconds() * 1000:.1f} ms")
