"""Tournaments and leagues: entering, organising, their course, and what is shown of them.

A writer locks the tournament before any game, and never changes a participant in a transaction
that then waits for a player or a game: whoever deletes an account holds those first.
"""
