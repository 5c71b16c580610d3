"""Puzzles: graded lessons, the author's exercises on positions of our own, and one for each day."""

from pbem.search.puzzles.collection import AUTHORS, LESSONS, PUZZLES, WHICH_ROLLS
from pbem.search.puzzles.generator import daily
from pbem.search.puzzles.puzzle import Aim, Goal, Puzzle, RollsPuzzle

__all__ = [
    "AUTHORS",
    "LESSONS",
    "PUZZLES",
    "WHICH_ROLLS",
    "Aim",
    "Goal",
    "Puzzle",
    "RollsPuzzle",
    "daily",
]
