"""All that advances a game: moves, standing orders, computer players, timeouts and pauses."""
