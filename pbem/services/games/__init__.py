"""A stored game: its log, asks, seats and clocks, and who may see it."""
