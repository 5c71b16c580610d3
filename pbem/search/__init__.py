"""Looking for good moves: the touch solver, suggestions, computer players and puzzles."""
