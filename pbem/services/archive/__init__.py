"""Finished games: filing and finding them, and what they add up to."""
