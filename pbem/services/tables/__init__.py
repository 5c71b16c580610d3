"""Who sits where: creating, joining and leaving a game, and what may be seen and said there."""
