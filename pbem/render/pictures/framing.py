"""Finds the part of the board that a close-up shows."""

from collections.abc import Sequence

from pbem.render.pictures.geometry import SIZE, Point
from pbem.render.pictures.shapes import Frame

_ZOOMS = (2, 1.6, 1.28, 1)
"""Few, because the PNG keeps a ground for each."""
_FLATTEST = 0.56
LANDSCAPE = 0.8
"""Heights as a share of the width."""
_MARGIN = 64
_LEAST_SHARE = 0.36
"""Of the width, for one of two panels: it needs room for its labels."""


def closest(*panels: Sequence[Point], tallest: float = LANDSCAPE) -> list[Frame] | None:
    """A frame around the points of each panel, all side by side, if they can be that flat."""
    axes = [tuple(zip(*points, strict=True)) for points in panels]
    down = max(_span(ys) for _xs, ys in axes)
    for width in (SIZE / zoom for zoom in _ZOOMS):
        across = [max(_span(xs), _LEAST_SHARE * width) for xs, _ys in axes]
        if sum(across) <= width and down <= tallest * width:
            spare, height = (width - sum(across)) / len(panels), max(down, _FLATTEST * width)
            return [
                Frame(_first(xs, need + spare), _first(ys, height), need + spare, height)
                for (xs, ys), need in zip(axes, across, strict=True)
            ]
    return None


def _span(axis: Sequence[float]) -> float:
    return min(max(axis) - min(axis) + 2 * _MARGIN, SIZE)


def _first(axis: Sequence[float], extent: float) -> float:
    """Centred, but past the board's edge only as far as the margin asks."""
    if extent >= SIZE:
        return 0
    least, most = min(0, min(axis) - _MARGIN), max(SIZE, max(axis) + _MARGIN) - extent
    return min(max((min(axis) + max(axis) - extent) / 2, least), most)
