"""The rules of the game: frozen values and pure functions, no I/O.

Whoever writes a program that plays needs only `Game`, which docs/library.md describes.
"""

from pbem.engine.library import Game

__all__ = ["Game"]
