"""Who plays whom in a tournament, and who leads it. Deterministic, and without I/O."""
