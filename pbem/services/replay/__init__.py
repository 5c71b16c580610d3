"""A game's record: writing, checking and importing it, and going through it again."""
