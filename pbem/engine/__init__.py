"""The rules of the game: frozen values and pure functions, no I/O."""
