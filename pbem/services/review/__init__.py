"""Reviews of finished games: making and keeping them, and telling what they found."""
