"""Records of games: their formats, and checking them. No I/O."""
