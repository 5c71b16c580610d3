"""Tournaments and leagues: entering, organising, their course, and what is shown of them.

A writer locks a tournament after any player and before any game, and seasons in their order. So a
worker never waits for a player, and whoever removes one waits for the worker's step.
"""
