"""Playing without a game: puzzles and the guided first turn."""
