"""Coming and going: signing in, creating a game, inviting, joining and leaving."""
