"""Looking for good moves: the touch solver, suggestions, computer players and puzzles.

Whoever writes a program that plays needs only `winning_chances`, which docs/library.md describes.
"""

from pbem.search.library import winning_chances

__all__ = ["winning_chances"]
